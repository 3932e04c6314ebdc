// The life of a tick, from input to the published snapshot. Start reading here.
#include "model/phases.hpp"
#include "model/ticker.hpp"

namespace troupe::detail {
namespace {

class WorldTicker final : public Ticker {
 public:
  explicit WorldTicker(State& state) : state_(state) {}

  std::span<const HostId> begin_tick() override {
    state_.probes.begin_tick(state_);
    if (!state_.packing) {
      state_.packing.emplace(state_.options.objects_per_actor, state_.population.living(), state_.options.threads);
    }
    make_room_for_mail(state_);
    post_input(state_);
    done(Phase::input);
    ++state_.tick;
    state_.letters_from_world = 0;
    state_.bytes.renew(state_.limits.tick_bytes, state_.population.living());
    state_.steps.renew(state_.limits.tick_steps, state_.population.living());
    for (const auto& lane : state_.lanes) lane->outbox(state_.tick).drop_payloads();
    return hosts_with_work();
  }

  void run_host(HostId host) override { detail::run_host(state_, host); }

  void commit() override {
    set_running_system(state_, nullptr);
    settle_floods(state_);
    take_back_crashed_turns(state_);
    done(Phase::turns);
    begin_commit();
    settle_deaths(state_);
    done(Phase::deaths);
    settle_restarts(state_);
    make_room_for_mail(state_);
    settle_spawns(state_);
    done(Phase::births);
    tell_watchers(state_);
    settle_controls(state_);
    update_rosters();
    done(Phase::controls);
    run_systems(state_);
    done(Phase::systems);
    route_mail(state_);
    done(Phase::mail);
    collect_output(state_);
    done(Phase::output);
    bury_departed(state_);
    publish();
    done(Phase::publishing);
  }

 private:
  void done(Phase phase) const { state_.probes.after(phase, state_); }

  /// A host with no mail and nothing due is not woken, so idle objects cost nothing.
  std::span<const HostId> hosts_with_work() {
    for (const Slot slot : state_.woken) state_.host_due[state_.packing->host_of(slot)] = state_.tick;
    state_.woken.clear();
    awake_.clear();
    for (HostId host = 0; host < state_.hosts.size(); ++host) {
      const auto has_mail = [&](const auto& lane) { return !lane->outbox(state_.tick - 1).bin(host).empty(); };
      if (state_.host_due[host] <= state_.tick || std::ranges::any_of(state_.lanes, has_mail)) awake_.push_back(host);
    }
    return awake_;
  }

  void begin_commit() {
    state_.output.crashes.clear();
    state_.output.warnings.clear();
    state_.newborn.clear();
    state_.take_reservations();
    for (const auto& lane : state_.lanes) {
      for (const Slot slot : lane->unused_slots) state_.population.vacate(slot);
    }
  }

  void update_rosters() {
    const Population& population = state_.population;
    for (const auto& lane : state_.lanes) {
      for (const auto& [table, slot, joined] : lane->memberships) {
        joined ? table->roster().join(population[slot].birth, slot) : table->roster().note_leaver();
      }
    }
    for (const auto& table : state_.tables) {
      if (table && table->in_use()) table->tidy_roster(population);
    }
    state_.population.tidy();
  }

  void publish() {
    for (const auto& table : state_.tables) {
      if (table) table->publish();
    }
    for (const auto& lane : state_.lanes) lane->clear_logs();
    state_.whereabouts.forget();
  }

  State& state_;
  std::vector<HostId> awake_;
};

}  // namespace

std::unique_ptr<Ticker> make_ticker(State& state) { return std::make_unique<WorldTicker>(state); }

}  // namespace troupe::detail
