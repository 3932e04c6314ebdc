// What a crash does to the turn in which it happens, and how it is told.
#include "base/fail.hpp"
#include "model/phases.hpp"

namespace troupe {
namespace detail {

Problem current_problem(const Location& fallback) {
  Problem problem{.message = "something was thrown that is not a std::exception"};
  try {
    throw;
  } catch (const Error& error) {
    if (!error.problems().empty()) problem = error.problems().front();
  } catch (const std::exception& error) {
    problem.message = error.what();
  } catch (...) {
    // The message above stands.
  }
  if (problem.where.file.empty()) problem.where = fallback;
  return problem;
}

/// The commit takes back what the turn put out.
void Turn::crash(std::span<Letter*> inbox) {
  // A C++ behaviour of a script's kind most likely fails because of how the script has set it up.
  const bool scripted = kind_->behaviours.back().shared != nullptr;
  Problem problem = current_problem(scripted ? kind_->where : behaviour_->declared->where);
  lane->edited.clear();
  lane->totals.skipped -= progress_.skipped;
  progress_ = {.dying = true, .overdrawn = progress_.overdrawn};
  bounce(inbox);
  report_crash(state, *lane, order_, slot, name_of(step_, handling_), std::move(problem));
}

void report_crash(const State& state, Lane& lane, Order order, Slot slot, std::string during, Problem problem) {
  Crash report{state.tick,        state.population.name(slot), state.population[slot].kind->name,
               std::move(during), std::move(problem),          "stopped"};
  lane.crashes.push_back({order, {slot, std::move(report)}});
}

/// Components need no rolling back: the object's drafts are dropped with it, and a restart reads the snapshot.
void take_back_crashed_turns(State& state) {
  const auto crashes = state.gather(&Lane::crashes);
  if (crashes.empty()) return;
  const auto of_crashed = [&](const auto& entry) { return entry_of_object(crashes, entry.order) != nullptr; };
  const auto erase_from = [&](auto&... logs) { (std::erase_if(logs, of_crashed), ...); };
  for (const auto& lane : state.lanes) {
    for (const auto& spawn : lane->spawns) {
      if (of_crashed(spawn)) lane->unused_slots.push_back(RefCodec::slot(spawn.what.ref));
    }
    erase_from(lane->spawns, lane->endings, lane->controls, lane->strays, lane->broadcasts, lane->draws, lane->cameras,
               lane->sounds);
    for (HostId host = 0; host < state.hosts.size(); ++host) {
      lane->totals.messages -= Int(std::erase_if(lane->outbox(state.tick).bin(host), of_crashed));
    }
  }
  for (const auto* crash : crashes) {
    state.lanes.front()->endings.push_back({crash->order, {crash->what.slot, Fate::crashed}});
  }
}

}  // namespace detail

std::string to_string(const Crash& crash) {
  return to_string(crash.problem) +
         printable(fmt::format("\n  '{}' ({}) crashed in {} at tick {}, and {}", crash.object, crash.kind, crash.during,
                               crash.tick, crash.outcome == "halted" ? "halted the run" : "was " + crash.outcome));
}

}  // namespace troupe
