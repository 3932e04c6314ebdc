// The life of a tick, from input to the published snapshot. Start reading here.
#include "tick/state.hpp"

namespace troupe::detail {
namespace {

void post_input(const Population& population, Mailroom& mailroom) {
  for (const auto& [to, message] : mailroom.input) {
    const Slot slot = population.find(to);
    if (slot != no_slot) mailroom.outbox().send_letter(mailroom.next_order(input_class), nobody, message, slot);
  }
  mailroom.input.clear();
}

void take_turns(Store& store, Scheduler& scheduler, Scratch& scratch, Executor& executor) {
  scratch.commons.allowances.renew(store.schema(), store.limits(), store.population.living());
  scratch.commons.script_memory.renew(store);
  for (Workspace& thread : scratch.threads) {
    thread.begun = false;
    scratch.commons.vacancies.deal(thread.vacancies, store.population);
  }
  executor.run(scheduler.hosts_with_work(), [&](HostId host, std::size_t thread) { scheduler.run_host(host, thread); });
}

/// Takes in what the threads have counted, and the slots that they took for spawns.
void add_up(Store& store, Scratch& scratch) {
  scratch.hand_in_counts(store.totals);
  std::vector<Slot> unused;
  for (const Workspace& thread : scratch.threads) thread.vacancies.list_unused(store.population, unused);
  store.take_free_slots(scratch.commons.vacancies.close());
  store.population.vacate(unused);
}

}  // namespace

void play_tick(State& state, Executor& executor) {
  auto& [rules, mailroom, scratch, changes, scheduler, store, output, probes, watchdog, identity, restores] = state;
  const auto done = [&state](Phase phase) { state.probes.after(phase, state); };
  const Crew crew(executor, scratch.grain);
  const auto parallel_before = executor.time_in_parallel();
  scratch.commons.notes = probes.begin_tick();
  done(Phase::waiting);

  scheduler.make_room();
  post_input(store.population, mailroom);
  done(Phase::input);

  ++store.tick;
  mailroom.turn_over();
  take_turns(store, scheduler, scratch, executor);
  watchdog.set_running_system(nullptr);
  add_up(store, scratch);
  reckon_script_memory(store, scratch, settle_floods(store, scratch));
  take_back_crashed_turns(store, scratch, mailroom);
  done(Phase::turns);

  output.last_tick.crashes.clear();
  output.last_tick.warnings.clear();
  settle_deaths(store, scratch, changes, crew);
  done(Phase::deaths);

  settle_restarts(store, scratch, changes, output.last_tick.crashes);
  settle_spawns(store, scratch, changes, crew);
  scheduler.make_room();
  done(Phase::births);

  tell_watchers(store, changes);
  settle_controls(store, scratch, changes);
  settle_saves(store.saved, scratch);
  update_rosters(store, scratch, changes, crew);
  done(Phase::controls);

  run_systems(store, mailroom, scratch.world_logs(), output.last_tick, watchdog, crew);
  done(Phase::systems);

  route_mail(store, mailroom, scratch, changes, output.last_tick.warnings, crew);
  if (store.test_bench) attend_to_test(store, mailroom, scratch);
  done(Phase::mail);

  collect_output(store, scratch, output);
  done(Phase::output);

  publish(store, mailroom, scratch, changes, crew);
  scratch.time_in_parallel = executor.time_in_parallel() - parallel_before;
  done(Phase::publishing);
}

}  // namespace troupe::detail
