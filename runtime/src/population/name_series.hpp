// Finds the holder of a numbered name. Only the commit changes it; turns read it from any thread.
#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "population/ids.hpp"

namespace troupe::detail {

/// A crowd's names are nearly always a stem and a number, as a scene's `count` makes them. An array by number takes a
/// tenth of the cache that a hash table and its names do, and needs no second look to confirm a match.
class NameSeries {
 public:
  Slot find(std::string_view name) const {
    const Split split(name);
    const Series& series = series_[split.place()];
    return split.number < series.holders.size() && series.has_stem(split) ? series.holders[split.number] : no_slot;
  }

  /// False if the name is not here, and has no place in sight even with so many more members.
  bool may_take(std::string_view name, std::size_t more) const {
    const Split split(name);
    const Series& series = series_[split.place()];
    if (split.number == unnumbered) return false;
    return !series.claimed || (series.has_stem(split) && series.is_dense_with(split, more));
  }

  /// Returns false if the name is not worth keeping here: its series is sparse, or another has that one's place.
  bool insert(std::string_view name, Slot holder) {
    const Split split(name);
    Series& series = series_[split.place()];
    if (split.number == unnumbered) return false;
    if (series.members == 0 && !series.has_stem(split)) series = {.stem = std::string(split.stem)};
    series.claimed = true;
    if (!series.has_stem(split) || !series.is_dense_with(split, 0)) return false;
    if (split.number >= series.holders.size()) series.holders.resize(split.number + 1, no_slot);
    series.holders[split.number] = holder;
    ++series.members;
    return true;
  }

  /// Of a name that is kept here.
  void erase(std::string_view name) {
    const Split split(name);
    Series& series = series_[split.place()];
    series.holders[split.number] = no_slot;
    --series.members;
  }

 private:
  static constexpr std::size_t places = 64;
  static constexpr std::size_t unnumbered = no_slot;

  /// "north12" is "north" and 12. No two names split alike: a number has at most seven digits, and no needless zero.
  struct Split {
    explicit Split(std::string_view name) {
      constexpr std::array<std::uint32_t, 7> worths{1, 10, 100, 1000, 10'000, 100'000, 1'000'000};
      std::size_t digits = 0;
      std::size_t sum = 0;
#pragma GCC unroll 7
      for (const std::uint32_t worth : worths) {
        if (digits == name.size()) break;
        const unsigned digit = static_cast<unsigned char>(name[name.size() - 1 - digits]) - unsigned{'0'};
        if (digit > 9) break;
        sum += std::size_t{digit} * worth;
        ++digits;
      }
      stem = {name.data(), name.size() - digits};
      number = digits == 0 || (digits > 1 && name[stem.size()] == '0') ? unnumbered : sum;
    }
    std::size_t place() const {
      return stem.empty() ? 0 : (static_cast<unsigned char>(stem[0]) + 7 * stem.size()) % places;
    }

    std::string_view stem;
    std::size_t number = 0;
  };

  struct Series {
    bool is_dense_with(const Split& name, std::size_t more) const {
      constexpr std::size_t head_start = 16;
      return name.number < holders.size() || name.number <= 2 * (members + more) + head_start;
    }
    bool has_stem(const Split& name) const {
      if (stem.size() != name.stem.size()) return false;
      for (std::size_t at = 0; at < stem.size(); ++at) {  // Sooner than a call to memcmp.
        if (stem[at] != name.stem[at]) return false;
      }
      return true;
    }

    std::string stem;
    std::vector<Slot> holders;
    std::uint32_t members = 0;
    bool claimed = false;
  };

  std::array<Series, places> series_;
};

}  // namespace troupe::detail
