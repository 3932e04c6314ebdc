#include "model/name_series.hpp"

#include "model/prefetch.hpp"

namespace troupe::detail {

void NameSeries::fetch_ahead(const SplitName& name) const {
  const std::vector<Slot>& holders = series_[place_of(key_of(name.stem))].holders;
  if (name.number < holders.size()) prefetch(&holders[name.number]);
}

bool NameSeries::insert(const SplitName& name, Slot holder) {
  constexpr std::size_t head_start = 16;
  if (!name.numbered) return false;
  const NameKey key = key_of(name.stem);
  Series& series = series_[place_of(key)];
  std::size_t& members = members_[place_of(key)];
  if (members == 0 && !series.is_of(key, name.stem)) series = {.key = key, .stem = std::string(name.stem)};
  if (!series.is_of(key, name.stem)) return false;
  if (name.number >= series.holders.size()) {
    if (name.number > 2 * members + head_start) return false;
    series.holders.resize(name.number + 1, no_slot);
  }
  series.holders[name.number] = holder;
  ++members;
  return true;
}

bool NameSeries::erase(const SplitName& name) {
  if (find(name) == no_slot) return false;
  const std::size_t place = place_of(key_of(name.stem));
  series_[place].holders[name.number] = no_slot;
  --members_[place];
  return true;
}

}  // namespace troupe::detail
