// Shares out the population's free slots among the spawns of a tick, by their numbers. Which one a spawn gets never
// changes the result.
#pragma once

#include <algorithm>
#include <atomic>
#include <vector>

#include "population/population.hpp"

namespace troupe::detail {

class alignas(cache_line) Vacancies {
 public:
  /// What one thread has in hand.
  struct Share {
    void list_unused(const Population& population, std::vector<Slot>& unused) const {
      const std::size_t last = std::min(end, population.free_slots());
      for (std::size_t number = next; number < last; ++number) unused.push_back(population.free_slot(number));
    }

    std::size_t next = 0;
    std::size_t end = 0;
    std::size_t used = 0;
  };

  /// Before the turns, to each thread in order: as many as it used in the last tick. Slots are vacated in that order
  /// too, so an heir tends to lie where its thread's dead did, in memory that its own core has.
  void deal(Share& share, const Population& population) {
    const std::size_t first = claimed_;
    claimed_ = std::clamp(population.vacant_slots(), first, first + share.used);
    share = {first, claimed_};
  }

  /// Any thread. One that spawns many claims several at once, as the threads would otherwise fight over the count.
  Slot take(Share& share, const Population& population) {
    if (share.next == share.end) {
      const std::size_t count = std::clamp<std::size_t>(share.used / 8, 1, 64);
      share.next = claimed_.fetch_add(count, std::memory_order_relaxed);
      share.end = share.next + count;
    }
    ++share.used;
    return population.free_slot(share.next++);
  }

  /// After the turns. Returns how many have been claimed, used or not.
  std::size_t close() { return claimed_.exchange(0); }

 private:
  std::atomic<std::size_t> claimed_ = 0;
};

}  // namespace troupe::detail
