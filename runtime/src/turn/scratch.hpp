// What the turns of one tick work with, and leave for its commit. Nothing that affects a result outlasts the tick.
#pragma once

#include <atomic>

#include "base/prefetch.hpp"
#include "mail/agenda.hpp"
#include "population/vacancies.hpp"
#include "turn/allowances.hpp"
#include "turn/logs.hpp"
#include "turn/script_memory.hpp"
#include "turn/spending.hpp"

namespace troupe::detail {

/// A message of the turn that is running, as the behaviours up to some rank get it.
struct Heard {
  std::uint32_t delivery;  ///< Counts the turn's letters and timers, from 1.
  std::size_t up_to_rank;
  const Postcard* card;  ///< Null for a timer.
  AnyRecord message;
  bool skipped;  ///< So it is counted, until a sequence takes it.
};

/// One thread's own.
struct alignas(cache_line) Workspace {
  OwnRows rows;
  TurnLogs logs;
  Totals totals;
  Agenda agenda;
  bool begun = false;  ///< It has run a host in this tick. A tick's number cannot tell, as a restore repeats those.
  std::atomic<Slot> playing = no_slot;  ///< For a watchdog.

  Vacancies::Share vacancies;
  std::vector<Letter> recalled;  ///< By the commit, from the bins of those who have gone.

  // Of the turn that is running.
  std::vector<RecordView> edited;  ///< And yet to be checked.
  std::vector<Heard> heard;
  std::vector<const Postcard*> late_answers;
  std::vector<SequenceId> joiners;  ///< Whose forks have just ended. The last goes on first.
};

/// The entries that are logged only while someone looks at them.
struct Notes {
  bool draws = false;
  bool marks = false;
  bool host_times = false;
  bool turn_times = false;
};

/// What all the threads draw on at once.
struct Commons {
  Notes notes;
  Allowances allowances;
  ScriptMemory script_memory;
  Vacancies vacancies;
};

struct Scratch {
  explicit Scratch(std::size_t thread_count) : threads(thread_count) {}

  /// The commit adds entries of its own here.
  TurnLogs& world_logs() { return threads.front().logs; }

  void hand_in_counts(Totals& totals) {
    for (Workspace& thread : threads) {
      const Totals counted = std::exchange(thread.totals, {});
      totals.messages += counted.messages;
      totals.handled += counted.handled;
      totals.skipped += counted.skipped;
    }
  }

  /// The entries of one kind from every thread, in order.
  template <class Entry>
  std::vector<Ordered<Entry>*> gather() {
    return typed<Ordered<Entry>>(sorted(listed<Entry>()));
  }
  template <class Entry>
  std::vector<const Ordered<Entry>*> gather() const {
    return typed<const Ordered<Entry>>(sorted(listed<Entry>()));
  }
  /// The same, but log after log.
  template <class Entry>
  std::vector<Ordered<Entry>*> gather_unsorted() {
    return typed<Ordered<Entry>>(listed<Entry>());
  }

  std::vector<Workspace> threads;
  Commons commons;
  std::size_t grain = 8000;  ///< Of the commit's Crew. With 1, a test makes even a small world's commit parallel.
  Instant::duration time_in_parallel{};  ///< Of this tick, once it is over.

 private:
  using Entries = std::vector<const Numbered*>;

  template <class Entry>
  Entries listed() const {
    Entries entries;
    for (const Workspace& thread : threads) {
      const Log<Entry>& log = thread.logs.of<Entry>();
      entries.resize(entries.size() + log.size());
      std::transform(log.begin(), log.end(), entries.end() - std::ssize(log), [](auto& entry) { return &entry; });
    }
    return entries;
  }
  static Entries sorted(Entries entries) {
    sort_entries(entries);
    return entries;
  }
  template <class Pointee>
  static std::vector<Pointee*> typed(const Entries& entries) {
    std::vector<Pointee*> pointers(entries.size());
    std::transform(entries.begin(), entries.end(), pointers.begin(),
                   [](const Numbered* entry) { return static_cast<Pointee*>(const_cast<Numbered*>(entry)); });
    return pointers;
  }
};

}  // namespace troupe::detail
