// The names of slots, and who holds each name. Only the commit changes it; turns read it from any thread.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "population/name_series.hpp"

namespace troupe::detail {

/// A crowd looks names up at random, so what counts is how much of this stays in the cache. Those that fit no series
/// go in an open-addressed table.
class NameIndex {
 public:
  const std::string& operator[](Slot slot) const { return names_[slot]; }
  Slot find(std::string_view name) const {
    const Slot slot = series_.find(name);
    return slot != no_slot ? slot : find_in_table(name);
  }

  /// A hint: the name is about to be looked up and inserted or released.
  void fetch_ahead(std::string_view name) const;

  void grow_to(std::size_t slots) { names_.resize(slots); }
  void insert(std::string name, Slot holder);
  /// The name is free for another. The slot can still be asked for it, until forget().
  void release(Slot holder);
  void forget(Slot slot) { std::string().swap(names_[slot]); }

 private:
  /// A slot, below a few bits of its name's hash that spare most false matches a look at the name.
  using Cell = std::uint32_t;
  static constexpr Cell empty = 0;

  static Cell mark_of(std::uint32_t hash) { return (hash | Cell{1} << slot_bits) & ~slot_mask; }
  Slot find_in_table(std::string_view name) const;
  std::size_t home_of(Slot holder) const { return hashes_[holder] & mask_; }
  std::size_t next(std::size_t at) const { return (at + 1) & mask_; }
  void place(Slot holder);

  std::vector<std::string> names_;
  NameSeries series_;
  std::vector<std::uint32_t> hashes_;  ///< By slot, of the names that are in the table.
  std::vector<Cell> cells_ = std::vector<Cell>(16);
  std::size_t mask_ = 15;
  std::size_t count_ = 0;
};

}  // namespace troupe::detail
