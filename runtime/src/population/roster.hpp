// A list of objects in birth order. Once it is drawn up only the commit changes it; turns read it from any thread.
#pragma once

#include <algorithm>
#include <vector>

#include "jobs/crew.hpp"
#include "population/ids.hpp"

namespace troupe::detail {

/// Leaving costs nothing: the entry stays, readers skip it, and a sweep comes once a quarter of the entries are stale.
class Roster {
 public:
  struct Entry {
    Birth birth : birth_bits;
    std::uint64_t slot : slot_bits;
  };

  void join(Birth birth, Slot slot) {
    if (birth <= youngest_) return join_late(birth, slot);
    youngest_ = birth;
    entries_.push_back({birth & last_birth, slot & slot_mask});
  }
  void note_leavers(std::size_t count) { stale_ += count; }

  /// For after older objects have joined.
  void put_in_order() {
    if (!late_.empty()) merge_late();
  }
  /// Does that, and sweeps if it is time.
  template <class Belongs>
  void tidy(Belongs belongs, const Crew* crew = nullptr) {
    constexpr std::size_t load_of_a_look = 2;
    put_in_order();
    if (stale_ * 4 <= entries_.size()) return;
    stale_ = 0;
    const auto has_left = [&](Entry entry) { return !belongs(entry); };
    if (crew != nullptr) return crew->erase_if(entries_, entries_.size() * load_of_a_look, has_left);
    std::erase_if(entries_, has_left);
  }

  /// Stale entries included.
  const std::vector<Entry>& entries() const { return entries_; }

  Slot find(Birth birth) const {
    const auto found = std::lower_bound(entries_.begin(), entries_.end(), Entry{birth & last_birth, 0}, older);
    return found != entries_.end() && found->birth == birth ? Slot(found->slot) : no_slot;
  }

 private:
  static bool older(Entry a, Entry b) { return a.birth < b.birth; }

  [[gnu::noinline]] void join_late(Birth birth, Slot slot) {
    if (entries_.empty() || entries_.back().birth != birth) late_.push_back({birth & last_birth, slot & slot_mask});
  }
  [[gnu::noinline]] void merge_late() {
    std::ranges::sort(late_, older);
    const auto first_late = entries_.insert(entries_.end(), late_.begin(), late_.end());
    std::inplace_merge(entries_.begin(), first_late, entries_.end(), older);
    const auto twins = [](Entry a, Entry b) { return a.birth == b.birth; };
    entries_.erase(std::unique(entries_.begin(), entries_.end(), twins), entries_.end());
    late_ = {};
  }

  std::vector<Entry> entries_;
  std::vector<Entry> late_;  ///< Those who have joined after a younger one, since it was last tidied.
  Birth youngest_ = 0;
  std::size_t stale_ = 0;
};

}  // namespace troupe::detail
