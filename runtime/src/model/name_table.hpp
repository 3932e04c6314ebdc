// Finds the holder of a name. Only the commit changes it; turns read it from any thread.
#pragma once

#include <string_view>
#include <vector>

#include "model/ids.hpp"
#include "model/name_key.hpp"
#include "model/prefetch.hpp"

namespace troupe::detail {

/// An open-addressed table. A crowd looks names up at random, so what counts is how much of this stays in the cache:
/// a cell is four bytes, and each slot's key eight. The caller confirms the match of a long name.
class NameTable {
 public:
  template <class Confirm>
  Slot find(std::string_view name, Confirm holds_name) const {
    const NameKey key = key_of(name);
    for (std::size_t at = home_of(key); cells_[at] != empty; at = next(at)) {
      const Slot slot = cells_[at] ^ mark_of(key);
      if (slot <= slot_mask && keys_[slot] == key && (is_short(name) || holds_name(slot))) return slot;
    }
    return no_slot;
  }
  void fetch_ahead(std::string_view name) const { prefetch(&cells_[home_of(key_of(name))]); }
  void fetch_ahead(Slot holder) const {
    if (holder < keys_.size()) prefetch(&keys_[holder]);
  }
  void insert(std::string_view name, Slot holder);
  void erase(Slot holder);

 private:
  /// A slot, below a few bits of the key's hash that spare most false matches a look at the key.
  using Cell = std::uint32_t;
  static constexpr Cell empty = 0;

  static Cell mark_of(NameKey key) { return Cell(scattered(key) >> 32 | 1) << slot_bits; }
  std::size_t home_of(NameKey key) const { return scattered(key) >> shift_; }
  std::size_t next(std::size_t at) const { return (at + 1) & mask_; }
  void place(Slot holder);

  std::vector<Cell> cells_ = std::vector<Cell>(16);
  std::vector<NameKey> keys_;
  std::size_t mask_ = 15;
  int shift_ = 60;
  std::size_t count_ = 0;
};

}  // namespace troupe::detail
