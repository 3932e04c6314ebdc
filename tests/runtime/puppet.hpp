// A world whose objects do what a test's lambdas tell them.
#pragma once

#include <functional>

#include <fmt/format.h>
#include "support/catch.hpp"

#include <troupe/troupe.hpp>
#include <troupe/world.hpp>

namespace troupe::testing {

struct Note {
  Int n = 0;
  using record = Record<"note", &Note::n>;
};

struct Score {
  Int n = 0;
  using record = Record<"score", &Score::n>;
};

template <class... Words>
void say(Self me, const Words&... words) {
  me.print(fmt::format("{} {}", me.world().tick(), me.name()) + (fmt::format(" {}", words) + ... + ""));
}

/// It says whatever mail it gets, and then does as it is told.
struct Puppet {
  std::function<void(Self)> each_tick;
  std::function<void(Self, Int)> on_note;
  std::function<Sequence(Self)> sequence;
  std::function<void(Self)> at_stop;

  void on(Self me, const Note& note, Ref from) const {
    say(me, "note", note.n, "from", me.world().name(from));
    if (on_note) on_note(me, note.n);
  }
  static void on(Self me, const Command& command) { say(me, command.name, command.pressed ? "down" : "up"); }
  static void on(Self me, const Down& down) { say(me, "down", down.name, down.reason); }
  static void on(Self me, const SpawnFailed& failed) { say(me, "spawn_failed", failed.name, failed.reason); }
  static void on(Self me, const Undelivered& lost) { say(me, "undelivered", lost.to, lost.type); }

  void tick(Self me) const {
    if (each_tick) each_tick(me);
  }
  Sequence run(Self me) const {
    if (sequence) co_await sequence(me);
  }
  void stop(Self me) const {
    if (at_stop) at_stop(me);
  }
};

/// A puppet that acts in one tick only.
inline Puppet at(Tick tick, const std::function<void(Self)>& act) {
  return {[=](Self me) {
    if (me.world().tick() == tick) act(me);
  }};
}

inline Catalog puppets(OnCrash policy = OnCrash::restart) {
  Catalog catalog;
  catalog.kind<Puppet>("puppet").has(Score{}).handles<Note, Command, Down, SpawnFailed, Undelivered>().on_crash(policy);
  return catalog;
}

/// Every object has its own CAF actor, on two threads.
inline World small_world(const Catalog& catalog = puppets(), const Limits& limits = {}) {
  return World(catalog, {.threads = 2, .drawing = true}, limits);
}

using Lines = std::vector<std::string>;

/// Plays the ticks, and returns what was printed, with a line for each crash.
inline Lines play(World& world, Tick ticks) {
  Lines lines;
  world.run([&] {
    std::istringstream printed(world.output().printed);
    for (std::string line; std::getline(printed, line);) lines.push_back(line);
    for (const Crash& crash : world.output().crashes) {
      lines.push_back(fmt::format("{} {} {}: {}", crash.tick, crash.object, crash.outcome, crash.problem.message));
    }
    return --ticks > 0;
  });
  const Totals totals = world.totals();
  CHECK(totals.messages == totals.handled + totals.skipped + totals.dead_letters + world.waiting_messages());
  return lines;
}

}  // namespace troupe::testing
