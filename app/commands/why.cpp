// troupe why: the chain of events behind a death, or of the questions that a living object waits on. The recording is
// played twice: once to learn which event led to which, at one number for each, and again to put the few that matter
// into words.
#include <deque>

#include <fmt/format.h>

#include <troupe/tools/inspection.hpp>
#include <troupe/tools/tracer.hpp>

#include "commands/commands.hpp"
#include "console/console.hpp"
#include "session/recorded_run.hpp"

namespace troupe::app {
namespace {

using tools::Event;

constexpr std::size_t longest_chain = 12;
constexpr std::size_t most_names_suggested_from = 10'000;

/// Returns the world as that leaves it.
World each_event(Replay& replay, const Options& options, Tick last,
                 const std::function<void(const Event&, const Snapshot&)>& visit) {
  World world(replay.rewind(), options.seeded_world());
  const tools::Tracer tracer(world);
  const auto prepare = [&] {
    if (world.snapshot().tick() >= last || replay.divergence() || interrupted()) return false;
    replay.before_tick(world);
    return true;
  };
  if (!prepare()) return world;
  world.run([&] {
    replay.after_tick(world);
    for (const Event& event : tracer.events()) visit(event, world.snapshot());
    return prepare();
  });
  return world;
}

/// A line for each question that the object waits on, and so on for whoever it has asked.
std::string who_waits_for_whom(World& world, const std::string& name) {
  tools::Inspection inspection(world);
  std::vector<tools::Question> queue{{.picked = world.snapshot().get(name)}};
  std::set<Int> seen;
  std::string lines;
  for (std::size_t next = 0; next < queue.size() && seen.size() < longest_chain; ++next) {
    const std::optional<tools::Details> object = inspection.answer(queue[next]).selected;
    if (!object || !seen.insert(object->birth).second) continue;
    for (const tools::Waiting& sequence : object->sequences) {
      if (!sequence.asked && next == 0) continue;
      const Location& where = sequence.place.where;
      lines += printable(fmt::format("{} {}, at {}:{}\n", object->name, sequence.until, where.file, where.line));
      if (sequence.asked) queue.push_back({.selected = sequence.asked->birth});
    }
  }
  return lines;
}

struct Survey {
  std::deque<Int> forerunners{0};  ///< By event id.
  std::set<std::string> names;
  Int deaths = 0;
  Event last_death;
  Tick ticks = 0;
  std::string last_born;
  std::string waits;
};

Survey survey(Replay& replay, const Options& options) {
  Survey found;
  const Tick last = std::min(options.ticks.value_or(forever), replay.length());
  World world = each_event(replay, options, last, [&](const Event& event, const Snapshot&) {
    found.forerunners.push_back(event.cause.event != 0 ? event.cause.event : event.cause.after);
    if (event.what == Event::What::spawn && found.names.size() < most_names_suggested_from)
      found.names.insert(event.object);
    if (event.is_mail() || (event.object != options.name && !event.object.starts_with(options.name + '#'))) return;
    if (event.what == Event::What::spawn) found.last_born = event.object;
    if (event.what != Event::What::death) return;
    ++found.deaths;
    found.last_death = event;
  });
  found.ticks = world.snapshot().tick();
  found.waits = who_waits_for_whom(world, found.last_born);
  return found;
}

std::string death_in_words(const Event& death) {
  if (death.reason == "died" || death.reason == "crashed") return death.object + " died";
  if (death.reason == "replaced") return fmt::format("{} replaced {}", death.by, death.object);
  return fmt::format(fmt::runtime(death.cause.during.empty() ? "{1} went with its parent, {0}" : "{0} killed {1}"),
                     death.by, death.object);
}

std::string spawn_in_words(const Event& spawn) {
  const bool name_says_kind = spawn.object == spawn.type || spawn.object.starts_with(spawn.type + '#');
  const std::string who = name_says_kind ? spawn.object : fmt::format("{} ({})", spawn.object, spawn.type);
  if (!spawn.cause.during.empty()) return fmt::format("{} spawned {}", spawn.by, who);
  return who + (spawn.cause.event != 0 ? " was restarted" : spawn.tick == 0 ? " came with the scene" : " was revived");
}

std::string in_words(const Event& event, const Snapshot& world) {
  const std::string mail = event.message ? tools::to_text(event.message, world) : event.type;
  const Problem& problem = event.problem;
  switch (event.what) {
    case Event::What::input: return fmt::format("{} got the input {}", event.object, mail);
    case Event::What::message:
      if (event.reason == "question") return fmt::format("{} asked {} {}", event.by, event.object, mail);
      if (event.reason == "answer") return fmt::format("{} answered {} with {}", event.by, event.object, mail);
      return fmt::format("{} sent {} {}", event.by.empty() ? "a system" : event.by, event.object, mail);
    case Event::What::notice: return fmt::format("{} was told {}", event.object, mail);
    case Event::What::timer: return fmt::format("{} got its timer {}", event.object, mail);
    case Event::What::dead_letter: return fmt::format("that {} never reached {}", mail, event.object);
    case Event::What::spawn: return spawn_in_words(event);
    case Event::What::death: return death_in_words(event);
    case Event::What::deadlock: return fmt::format("{} waits in a ring for {}", event.by, event.object);
    case Event::What::crash: break;
  }
  return fmt::format("{} crashed at {}:{}: {}", event.object, problem.where.file, problem.where.line, problem.message);
}

/// "so" marks a certain link, and "later" one that only follows in time.
std::string link_in_words(const Event& event, const Snapshot& world) {
  const tools::Cause& cause = event.cause;
  const char* link = cause.event != 0 ? "so " : cause.after != 0 ? "later " : "";
  const std::string step = cause.during.empty()
                               ? ""
                               : fmt::format(", {}in {}", event.what == Event::What::timer ? "set " : "", cause.during);
  return printable(fmt::format("tick {}: {}{}{}\n", event.tick, link, in_words(event, world), step));
}

}  // namespace

int why_command(const Options& options, const Library& library) {
  Files files;
  const auto replay = open_recording(files, options, library);
  Options seeded = options;
  seeded.seed = replay->seed();
  const Survey found = survey(*replay, seeded);
  if (const auto& divergence = replay->divergence())
    tell(fmt::format("{}: {}", options.subject, describe(*divergence)));
  if (replay->divergence() || interrupted()) return exit_failure;
  if (found.last_born.empty())
    throw Error(unknown("object", options.name, {found.names.begin(), found.names.end()}), {options.subject});
  if (found.deaths == 0) {
    tell(fmt::format("'{}' is still alive at tick {}", options.name, found.ticks));
    return !found.waits.empty() && show(found.waits) ? 0 : exit_failure;
  }
  if (found.deaths > 1) {
    tell(fmt::format("'{}' died {} times, and this is the last; --ticks {} gives the one before", options.name,
                     found.deaths, found.last_death.tick - 1));
  }

  std::set<Int> chain;
  Int link = found.last_death.id;
  for (; link != 0 && chain.size() < longest_chain; link = found.forerunners[link]) chain.insert(link);
  std::string story = link != 0 ? "...\n" : "";
  each_event(*replay, seeded, found.last_death.tick, [&](const Event& event, const Snapshot& world) {
    if (chain.contains(event.id)) story += link_in_words(event, world);
  });
  if (!found.waits.empty()) story += fmt::format("tick {}: now\n{}", found.ticks, found.waits);
  return !interrupted() && show(story) ? 0 : exit_failure;
}

}  // namespace troupe::app
