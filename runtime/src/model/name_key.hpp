// Names as machine words. Plain values: any thread.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace troupe::detail {

static_assert(std::endian::native == std::endian::little, "the first letter is taken to be a word's lowest byte");

/// A short name is its own key. A longer one's key is a digest, which others may share.
using NameKey = std::uint64_t;

inline bool is_short(std::string_view name) { return name.size() < sizeof(NameKey); }

template <class Word>
NameKey word_at(const char* bytes) {
  Word word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

/// The letters, below their count.
inline NameKey short_key(std::string_view name) {
  const std::size_t size = name.size();
  NameKey key = NameKey{size} << 56;
  if (size >= 4) {
    return key | word_at<std::uint32_t>(name.data()) | word_at<std::uint32_t>(name.data() + size - 4) << 8 * (size - 4);
  }
  for (std::size_t at = 0; at < size; ++at) key |= word_at<std::uint8_t>(name.data() + at) << 8 * at;
  return key;
}

inline NameKey key_of(std::string_view name) {
  return is_short(name) ? short_key(name) : std::hash<std::string_view>{}(name) | NameKey{1} << 63;
}

/// Spreads a key's differences into the highest bits.
inline std::uint64_t scattered(NameKey key) { return (key ^ key >> 29) * 0x9e3779b97f4a7c15; }

/// "north12" is "north" and 12. No two names split alike: a number has at most seven digits, and no needless zero.
struct SplitName {
  explicit SplitName(std::string_view name) {
    constexpr std::uint64_t each_byte = 0x0101010101010101;
    if (name.empty()) return;
    const std::uint64_t last_eight =
        is_short(name) ? short_key(name) << 8 * (8 - name.size()) : word_at<std::uint64_t>(&name.back() - 7);
    // Digits become their values, and any other byte then carries into its highest bit.
    const std::uint64_t values = last_eight ^ each_byte * '0';
    const std::uint64_t others = (values | ((values & each_byte * 0x7f) + each_byte * (0x80 - 10))) & each_byte * 0x80;
    const int digits = std::countl_zero(others | 0x80) / 8;
    if (digits == 0) return;
    stem = {name.data(), name.size() - std::size_t(digits)};
    numbered = digits == 1 || name[stem.size()] != '0';
    // Neighbours are joined: into pairs, fours, and then one number.
    std::uint64_t joined = values & ~std::uint64_t{0} << 8 * (8 - digits);
    joined = (joined * 10 + (joined >> 8)) & 0x00ff00ff00ff00ff;
    joined = (joined * 100 + (joined >> 16)) & 0x0000ffff0000ffff;
    number = std::uint32_t(joined * 10'000 + (joined >> 32));
  }

  bool numbered = false;
  std::string_view stem;
  std::uint32_t number = 0;
};

}  // namespace troupe::detail
