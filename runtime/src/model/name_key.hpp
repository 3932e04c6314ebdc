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
    constexpr std::uint32_t too_many_digits = 10'000'000;
    std::size_t letters = name.size();
    for (std::uint32_t worth = 1; letters > 0 && worth < too_many_digits; worth *= 10, --letters) {
      const auto digit = static_cast<std::uint32_t>(name[letters - 1] - '0');
      if (digit > 9) break;
      number += digit * worth;
    }
    stem = {name.data(), letters};
    numbered = letters < name.size() && (name[letters] != '0' || letters + 1 == name.size());
  }

  bool numbered = false;
  std::string_view stem;
  std::uint32_t number = 0;
};

}  // namespace troupe::detail
