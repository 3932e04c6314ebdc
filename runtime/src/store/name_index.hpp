// The names of slots, and who holds each name. Only the commit changes it; turns read it from any thread.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "store/ids.hpp"

namespace troupe::detail {

/// An open-addressed table. A crowd looks names up at random, so what counts is how much of it stays in the cache.
class NameIndex {
 public:
  const std::string& operator[](Slot slot) const { return names_[slot]; }
  Slot find(std::string_view name) const;

  void grow_to(std::size_t slots) { names_.resize(slots); }
  void insert(std::string name, Slot holder);
  /// The name is free for another. The slot can still be asked for it, until forget().
  void release(Slot holder);
  void forget(Slot slot) { std::string().swap(names_[slot]); }

 private:
  /// A slot, below a few bits of its name's hash that spare most false matches a look at the name.
  using Cell = std::uint32_t;
  static constexpr Cell empty = 0;

  static Cell mark_of(std::uint64_t hash) { return Cell(hash >> 56 | 1) << slot_bits; }
  std::size_t home_of(Slot holder) const;
  std::size_t next(std::size_t at) const { return (at + 1) & mask_; }
  void place(Slot holder);

  std::vector<std::string> names_;
  std::vector<Cell> cells_ = std::vector<Cell>(16);
  std::size_t mask_ = 15;
  std::size_t count_ = 0;
};

}  // namespace troupe::detail
