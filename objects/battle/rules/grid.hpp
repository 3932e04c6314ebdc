// The geometry of the stage, and questions about who stands where. Pure functions: any thread.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <troupe/snapshot.hpp>

#include "battle/rules/components.hpp"

namespace troupe::battle {

inline constexpr Int columns = 6;
inline constexpr Int rows = 3;
/// In view pixels, which are also the unit of a shot's speed.
inline constexpr Int panel_width = 64;
inline constexpr Int panel_height = 36;

/// 1 for the left team, which faces right, and otherwise -1.
inline Int facing(std::string_view team) { return team == "left" ? 1 : -1; }
inline Place ahead(Place from, std::string_view team, Int panels = 1) {
  return {from.column + facing(team) * panels, from.row};
}
inline bool on_grid(Place place) {
  return place.column >= 1 && place.column <= columns && place.row >= 1 && place.row <= rows;
}
inline std::string home_team(Place place) { return place.column <= columns / 2 ? "left" : "right"; }
Int distance(Place from, Place to);
/// Row by row.
const std::vector<Place>& every_place();
/// The middle of the panel, in the view.
Vec centre_of(Place place);

const std::vector<std::string>& shape_names();
const std::vector<std::string>& terrain_names();
/// The places of the grid that a shape covers when `team` aims it at `origin`. Throws Error for an unknown shape.
std::vector<Place> cover(std::string_view shape, Place origin, std::string_view team);

/// "panel_3_2" is column 3, row 2.
std::string panel_name(Place place);
/// Null off the grid.
const Panel* panel_at(const Snapshot& world, Place place);
/// Whether the panel would let this fighter on.
bool admits(const Snapshot& world, const Panel& panel, const Fighter& fighter, bool trespass = false);
std::optional<Place> nearest_free(const Snapshot& world, Place from, const Fighter& fighter);
/// Whoever an attack of `team` would hit here, or an empty ref.
Ref target_at(const Snapshot& world, Place place, std::string_view team);
/// Where the nearest fighter of the other team stands.
std::optional<Place> nearest_foe(const Snapshot& world, Place from, std::string_view team);

}  // namespace troupe::battle
