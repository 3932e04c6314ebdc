// What a world is made of, by how long each part lives and who may write it. docs/architecture.md has the table. Only
// what works on the world as a whole gets this: the tick, a reload, a checkpoint, a recording and the probes.
#pragma once

#include "base/identity.hpp"
#include "commit/phases.hpp"
#include "jobs/executor.hpp"
#include "tick/probe.hpp"
#include "tick/scheduler.hpp"

namespace troupe::detail {

struct State {
  State(Rules played_by, const WorldOptions& options, std::size_t threads)
      : rules(std::move(played_by)),
        mailroom(threads),
        scratch(threads),
        scheduler(store, mailroom, scratch, options.objects_per_actor),
        store(rules),
        probes({.draws = options.drawing || options.sync_test > 0}) {}

  // Members are destroyed last to first: objects need their hosts' script VMs, and all need the rules.
  Rules rules;
  Mailroom mailroom;
  Scratch scratch;
  Changes changes;
  Scheduler scheduler;
  Store store;
  Output output;

  Probes probes;
  Watchdog watchdog;

  const std::uint64_t identity = new_identity();
  Int restores = 0;
};

// tick.cpp
void play_tick(State& state, Executor& executor);

// reload.cpp
/// Throws Error, and changes nothing, if a living object's kind is gone.
void reload(State& state, const std::shared_ptr<const Schema>& schema, const Limits& limits);

// digest.cpp
std::uint64_t deep_digest(const State& state);

}  // namespace troupe::detail
