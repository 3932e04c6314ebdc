// The phases of the commit, in order. Each takes the parts of the world that it uses. They are called on the world's
// thread, which settles whatever depends on order; those that take a Crew share out the rest.
#pragma once

#include <troupe/builtins.hpp>

#include "commit/output.hpp"
#include "store/store.hpp"
#include "turn/scratch.hpp"
#include "turn/watchdog.hpp"

namespace troupe::detail {

/// Notices of one type arrive as they were given, and after those of every type that is listed before it.
enum class NoticeRank : std::uint8_t { down, spawn_failed, undelivered };

struct Notice {
  Ref to;
  NoticeRank rank;
  AnyRecord message;
};

/// What earlier phases of one commit leave for later ones.
struct Changes {
  std::vector<Slot> newborn;
  std::vector<Slot> departed;            ///< In order of going for a trace, and otherwise in none.
  std::vector<Slot> departed_with_ties;  ///< In order.
  std::vector<Notice> notices;
  std::vector<std::pair<Ref, Asking>> deadlocked;  ///< The members of the rings that have just closed.
};

// crashes.cpp
/// Returns true if there was one.
bool settle_floods(Store& store, Scratch& scratch);
void reckon_script_memory(Store& store, Scratch& scratch, bool flooded);
void take_back_crashed_turns(Store& store, Scratch& scratch, Mailroom& mailroom);

// deaths.cpp
void settle_deaths(Store& store, const Scratch& scratch, Changes& changes, const Crew& crew);
/// Ends one object, and its linked children with it.
void replace(Store& store, Slot holder, Changes& changes);

// births.cpp
void settle_restarts(Store& store, Scratch& scratch, Changes& changes, std::vector<Crash>& reports);
void settle_spawns(Store& store, Scratch& scratch, Changes& changes, const Crew& crew);
/// A birth between ticks. Throws Error if it is refused.
Ref admit_from_outside(Store& store, Blueprint blueprint, Ref parent = {});

// controls.cpp
/// Of an object that has gone, once the births are settled.
Down down_of(const Store& store, Slot slot);
void tell_watchers(const Store& store, Changes& changes);
void settle_controls(Store& store, const Scratch& scratch, Changes& changes);
void settle_saves(Saved& saved, Scratch& scratch);

// publishing.cpp
void update_rosters(Store& store, const Scratch& scratch, const Changes& changes, const Crew& crew);

// systems.cpp
void run_systems(Store& store, Mailroom& mailroom, TurnLogs& logs, TickOutput& output, Watchdog& watchdog,
                 const Crew& crew);

// attachments.cpp
/// New rings are reported, if there is a list for that.
std::vector<Attachment> place_attached(Store& store, std::vector<std::string>* warnings);

// routing.cpp
void route_mail(Store& store, Mailroom& mailroom, Scratch& scratch, Changes& changes,
                std::vector<std::string>& warnings, const Crew& crew);

// testing.cpp
void attend_to_test(Store& store, const Mailroom& mailroom, const Scratch& scratch);

// output.cpp
void collect_output(const Store& store, Scratch& scratch, Output& output);

// publishing.cpp
/// Frees what the departed had, which until now could still be read, makes the drafts the snapshot, and clears the
/// logs.
void publish(Store& store, Mailroom& mailroom, Scratch& scratch, Changes& changes, const Crew& crew);

}  // namespace troupe::detail
