// What a turn logs when it crashes, overdraws or leaves mail unread. The commit acts on it.
#include "base/fail.hpp"
#include "turn/turn.hpp"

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

Crashed crash_of(const Store& store, Slot slot, std::string during, Problem problem) {
  const Population& population = store.population;
  return {slot,
          {store.tick, population.name(slot), population.kind(slot).name, std::move(during), std::move(problem),
           "stopped"}};
}

void Turn::crash(Inbox inbox) {
  // A C++ behaviour of a script's kind most likely fails because of how the script has set it up.
  const bool scripted = kind_->behaviours.back().shared != nullptr;
  Problem problem = current_problem(scripted ? kind_->where : behaviour_->declared->where);
  workspace_->edited.clear();
  workspace_->late_answers.clear();
  workspace_->joiners.clear();
  running_ = nullptr;
  awaited();
  progress_ = {.dying = true, .overdrawn = progress_.overdrawn, .loose_ends = true};
  bounce(inbox);
  workspace_->logs.add(order_, crash_of(store, slot(), name_of(step_, handling_), std::move(problem)));
}

void Turn::fail_lacking(const RecordType& component) const {
  fail("'{}' has no component '{}'", store.population.name(slot()), component.name());
}

void Turn::overdraw_bytes(Int bytes) {
  if (overdraw(Cost::bytes, std::min(bytes, spent.bytes - commons.allowances.share(Cost::bytes)))) return;
  fail_spending(store.limits().tick_bytes, "tick_bytes");
}

bool Turn::overdraw(Cost cost, Int amount) {
  if (!std::exchange(progress_.overdrawn, true)) {
    progress_.loose_ends = true;
    Problem problem = vm ? vm->running_at() : Problem();
    if (problem.where.file.empty()) problem.where = behaviour_->declared->where;
    log_call(Overdraft{slot(), object_->random, name_of(step_, handling_), std::move(problem)});
  }
  return commons.allowances.overdraw(*kind_, cost, amount);
}

void Turn::close_overdraft(Inbox inbox) {
  Overdraft& overdraft = workspace_->logs.of<Overdraft>().back().what;
  overdraft.handled = progress_.handled;
  overdraft.skipped = progress_.skipped;
  for (const Postcard* card : inbox) {
    if (is_message(card->order)) overdraft.inbox.push_back(Bounce::of(open(*card), slot(), store.schema()));
  }
}

void Turn::bounce(Inbox letters) {
  for (const Postcard* card : letters) {
    if (is_message(card->order)) workspace_->logs.add(order_, Bounce::of(open(*card), slot(), store.schema()));
  }
}

void Turn::tie_loose_ends(Inbox inbox) {
  bounce(workspace_->late_answers);
  workspace_->late_answers.clear();
  workspace_->heard.clear();
  workspace_->totals.skipped += progress_.skipped;
  if (progress_.overdrawn) close_overdraft(inbox);
}

}  // namespace detail

std::string to_string(const Crash& crash) {
  return to_string(crash.problem) +
         printable(fmt::format("\n  '{}' ({}) crashed in {} at tick {}, and {}", crash.object, crash.kind, crash.during,
                               crash.tick, crash.outcome == "halted" ? "halted the run" : "was " + crash.outcome));
}

}  // namespace troupe
