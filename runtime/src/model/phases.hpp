// The steps of a tick. tick.cpp calls them in order; all but run_host are for the world's thread.
#pragma once

#include "model/state.hpp"

namespace troupe::detail {

// host.cpp
void run_host(State& state, HostId host);

// crash.cpp
void report_crash(const State& state, Lane& lane, Order order, Slot slot, std::string during, Problem problem);
void take_back_crashed_turns(State& state);

// floods.cpp
void settle_floods(State& state);

// deaths.cpp
void settle_deaths(State& state);
/// Ends one object, and its linked children with it.
void replace(State& state, Slot holder);
void tell_watchers(State& state);
/// Frees what the departed had. Until this is called, their components and private data can still be read.
void bury_departed(State& state);
std::string_view describe(Fate fate);

// births.cpp
void settle_restarts(State& state);
void settle_spawns(State& state);
/// Enrols the object under its kind's tags and these.
void give_tags(State& state, Slot slot, std::vector<std::string> extra);
/// A birth between ticks. Throws Error if it is refused.
Ref admit_from_outside(State& state, Blueprint blueprint, Ref parent = {});

// controls.cpp
void settle_controls(State& state);
/// Pauses or resumes the object to match its tags.
void apply_pauses(State& state, Slot slot);

// systems.cpp
void run_systems(State& state);

// watchdog.cpp
/// Also waits for a watchdog to finish reading, after which the commit may change anything.
void set_running_system(State& state, const std::string* name);
std::vector<std::string> who_is_at_work(const State& state);

// routing.cpp
void make_room_for_mail(State& state);
void post_input(State& state);
/// Notices of one type arrive as they were posted, and after those of every type with a lower rank.
void post_notice(State& state, Ref to, int rank, RecordView notice);
void route_mail(State& state);

/// Visits the letters that the last commit posted, and any input since, in no particular order.
template <class Visit>
void each_posted_letter(const State& state, Visit visit) {
  for (const auto& lane : state.lanes) {
    for (std::size_t host = 0; host < state.hosts.size(); ++host) {
      for (Letter& letter : lane->outbox(state.tick).bin(host)) visit(letter);
    }
  }
}

// output.cpp
void collect_output(State& state);

// hash.cpp
std::uint64_t hash_of(const State& state);
std::uint64_t hash_of(std::string_view text);

// reload.cpp
void reload(State& state, const std::shared_ptr<const Schema>& schema, const Limits& limits);

inline constexpr int down_rank = 0;
inline constexpr int spawn_failed_rank = 1;
inline constexpr int undelivered_rank = 2;

}  // namespace troupe::detail
