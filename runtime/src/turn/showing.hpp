// What the calls that draw have in common with those that sound.
#pragma once

#include "turn/turn.hpp"

namespace troupe::detail {

inline void count_draw(Turn& turn) {
  spend(turn.spent.draws, 1, turn.store.limits().draws, "draws");
  turn.weigh(price::entry);
}

/// The name of the asset that the object means.
template <class Asset>
std::string_view asset_name(const Turn& turn, const std::vector<Asset>& assets, std::string_view name) {
  if (turn.scope().mod.empty()) return name;
  const std::string own = turn.scope().qualified(name);
  const auto found = std::ranges::lower_bound(assets, own, {}, &Asset::name);
  return found != assets.end() && found->name == own ? std::string_view(found->name) : name;
}

}  // namespace troupe::detail
