// Finds the holder of a numbered name. Only the commit changes it; turns read it from any thread.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "model/ids.hpp"
#include "model/name_key.hpp"

namespace troupe::detail {

/// A crowd's names are nearly always a stem and a number, as a scene's `count` makes them. An array by number takes a
/// quarter of the cache that a NameTable does, and needs no second look to confirm a match.
class NameSeries {
 public:
  Slot find(const SplitName& name) const {
    if (!name.numbered) return no_slot;
    const NameKey key = key_of(name.stem);
    const Series& series = series_[place_of(key)];
    return series.is_of(key, name.stem) && name.number < series.holders.size() ? series.holders[name.number] : no_slot;
  }
  void fetch_ahead(const SplitName& name) const;
  /// Returns false if the name is not worth keeping here: its series is sparse, or another has that one's place.
  bool insert(const SplitName& name, Slot holder);
  /// Returns false if the name was not kept here.
  bool erase(const SplitName& name);

 private:
  struct Series {
    bool is_of(NameKey other_key, std::string_view other_stem) const {
      return key == other_key && (is_short(other_stem) || stem == other_stem);
    }

    NameKey key = 0;
    std::vector<Slot> holders;
    std::string stem;
  };

  static constexpr int place_bits = 6;
  static std::size_t place_of(NameKey key) { return scattered(key) >> (64 - place_bits); }

  std::array<Series, 1 << place_bits> series_;
  std::array<std::size_t, 1 << place_bits> members_{};
};

}  // namespace troupe::detail
