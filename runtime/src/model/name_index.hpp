// Finds the holder of a name. Only the commit changes it; turns read it from any thread.
#pragma once

#include <bit>
#include <cstring>
#include <string_view>
#include <vector>

#include "model/ids.hpp"

namespace troupe::detail {

/// An open-addressed table. A crowd looks names up at random, so what counts is how much of this stays in the cache:
/// a cell is four bytes, and each slot's key eight. A short name is its own key; a longer one's key is a digest, and
/// the caller confirms the match.
class NameIndex {
 public:
  static bool is_short(std::string_view name) { return name.size() < sizeof(Key); }

  Slot find_short(std::string_view name) const {
    return find(short_key(name), [](Slot /*holder*/) { return true; });
  }
  template <class Confirm>
  Slot find_long(std::string_view name, Confirm holds_name) const {
    return find(long_key(name), holds_name);
  }
  void prefetch(std::string_view name) const { __builtin_prefetch(&cells_[home_of(key_of(name))]); }
  void prefetch(Slot holder) const {
    if (holder < keys_.size()) __builtin_prefetch(&keys_[holder], 1);
  }
  void insert(std::string_view name, Slot holder);
  void erase(Slot holder);

 private:
  using Key = std::uint64_t;
  /// A slot, below a few bits of the key's hash that spare most false matches a look at the key.
  using Cell = std::uint32_t;
  static constexpr Cell empty = 0;

  static Key four_bytes(const char* bytes) {
    static_assert(std::endian::native == std::endian::little, "short_key() lays two of these over each other");
    std::uint32_t word = 0;
    std::memcpy(&word, bytes, sizeof word);
    return word;
  }

  static Key key_of(std::string_view name) { return is_short(name) ? short_key(name) : long_key(name); }
  static Key long_key(std::string_view name) { return std::hash<std::string_view>{}(name) | Key{1} << 63; }
  static Key short_key(std::string_view name) {
    const std::size_t size = name.size();
    Key key = Key{size} << 56;
    if (size >= 4) return key | four_bytes(name.data()) | four_bytes(name.data() + size - 4) << 8 * (size - 4);
    for (std::size_t at = 0; at < size; ++at) key |= Key{static_cast<unsigned char>(name[at])} << 8 * at;
    return key;
  }

  static std::uint64_t hash(Key key) { return (key ^ key >> 29) * 0x9e3779b97f4a7c15; }
  static Cell mark_of(Key key) { return Cell(hash(key) >> 32 | 1) << slot_bits; }
  std::size_t home_of(Key key) const { return hash(key) >> shift_; }
  std::size_t next(std::size_t at) const { return (at + 1) & mask_; }
  void place(Slot holder);

  template <class Confirm>
  Slot find(Key key, Confirm holds_name) const {
    for (std::size_t at = home_of(key); cells_[at] != empty; at = next(at)) {
      const Slot slot = cells_[at] ^ mark_of(key);
      if (slot <= slot_mask && keys_[slot] == key && holds_name(slot)) return slot;
    }
    return no_slot;
  }

  std::vector<Cell> cells_ = std::vector<Cell>(16);
  std::vector<Key> keys_;
  std::size_t mask_ = 15;
  int shift_ = 60;
  std::size_t count_ = 0;
};

}  // namespace troupe::detail
