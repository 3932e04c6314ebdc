// A list of objects in birth order. Only the commit changes one; turns read it from any thread.
#pragma once

#include <algorithm>
#include <vector>

#include "population/ids.hpp"

namespace troupe::detail {

/// Leaving costs nothing: the entry stays, readers skip it, and a sweep comes once half the entries are stale.
class Roster {
 public:
  struct Entry {
    Birth birth : birth_bits;
    std::uint64_t slot : slot_bits;
  };

  void join(Birth birth, Slot slot) {
    if (sorted_ == entries_.size() && (entries_.empty() || entries_.back().birth < birth)) ++sorted_;
    entries_.push_back({birth & last_birth, slot & slot_mask});
  }
  void note_leaver() { ++stale_; }

  /// Restores the order after older objects have joined, and sweeps if it is time.
  template <class Belongs>
  void tidy(Belongs belongs) {
    if (sorted_ < entries_.size()) {
      const auto late = entries_.begin() + std::ptrdiff_t(sorted_);
      std::sort(late, entries_.end(), older);
      std::inplace_merge(entries_.begin(), late, entries_.end(), older);
      const auto twins = [](Entry a, Entry b) { return a.birth == b.birth; };
      entries_.erase(std::unique(entries_.begin(), entries_.end(), twins), entries_.end());
    }
    if (stale_ * 2 > entries_.size()) {
      std::erase_if(entries_, [&](Entry entry) { return !belongs(entry); });
      stale_ = 0;
    }
    sorted_ = entries_.size();
  }

  /// Stale entries included.
  const std::vector<Entry>& entries() const { return entries_; }

  Slot find(Birth birth) const {
    const auto found = std::lower_bound(entries_.begin(), entries_.end(), Entry{birth & last_birth, 0}, older);
    return found != entries_.end() && found->birth == birth ? Slot(found->slot) : no_slot;
  }

 private:
  static bool older(Entry a, Entry b) { return a.birth < b.birth; }

  std::vector<Entry> entries_;
  std::size_t sorted_ = 0;
  std::size_t stale_ = 0;
};

}  // namespace troupe::detail
