#include "battle/rules/grid.hpp"

#include <cstdlib>
#include <map>

#include <fmt/format.h>
#include <troupe/error.hpp>

namespace troupe::battle {
namespace {

/// Offsets from a shape's origin: panels forward, and rows down.
using Offsets = std::vector<Place>;

const std::map<std::string, Offsets, std::less<>>& shapes() {
  static const std::map<std::string, Offsets, std::less<>> table{
      {"one", {{0, 0}}},
      {"long", {{0, 0}, {1, 0}}},
      {"lance", {{0, 0}, {1, 0}, {2, 0}}},
      {"row", {{0, 0}, {1, 0}, {2, 0}, {3, 0}, {4, 0}, {5, 0}}},
      {"wide", {{0, -1}, {0, 0}, {0, 1}}},
      {"column", {{0, -2}, {0, -1}, {0, 0}, {0, 1}, {0, 2}}},
      {"block", {{0, -1}, {0, 0}, {0, 1}, {1, -1}, {1, 0}, {1, 1}}},
      {"cross", {{0, 0}, {-1, 0}, {1, 0}, {0, -1}, {0, 1}}},
      {"diagonals", {{0, 0}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}}},
      {"square", {{0, 0}, {-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}}},
  };
  return table;
}

}  // namespace

Int distance(Place from, Place to) { return std::abs(from.column - to.column) + std::abs(from.row - to.row); }

const std::vector<Place>& every_place() {
  static const std::vector<Place> places = [] {
    std::vector<Place> all;
    for (Int row = 1; row <= rows; ++row) {
      for (Int column = 1; column <= columns; ++column) all.push_back({column, row});
    }
    return all;
  }();
  return places;
}

Vec centre_of(Place place) { return {16 + Number(place.column) * panel_width, 114 + Number(place.row) * panel_height}; }

const std::vector<std::string>& shape_names() {
  static const std::vector<std::string> names = [] {
    std::vector<std::string> all;
    for (const auto& shape : shapes()) all.push_back(shape.first);
    return all;
  }();
  return names;
}

const std::vector<std::string>& terrain_names() {
  static const std::vector<std::string> names{"plain", "cracked", "broken", "poison", "ice", "grass", "lava", "holy"};
  return names;
}

std::vector<Place> cover(std::string_view shape, Place origin, std::string_view team) {
  const auto found = shapes().find(shape);
  if (found == shapes().end()) throw Error(unknown("shape", shape, shape_names()));
  std::vector<Place> covered;
  for (const Place offset : found->second) {
    const Place place = ahead({origin.column, origin.row + offset.row}, team, offset.column);
    if (on_grid(place)) covered.push_back(place);
  }
  return covered;
}

std::string panel_name(Place place) { return fmt::format("panel_{}_{}", place.column, place.row); }

const Panel* panel_at(const Snapshot& world, Place place) { return world.find<Panel>(panel_name(place)); }

bool admits(const Snapshot& world, const Panel& panel, const Fighter& fighter, bool trespass) {
  return !world.alive(panel.occupant) && (trespass || panel.team == fighter.team) &&
         (fighter.floats || panel.terrain != "broken");
}

std::optional<Place> nearest_free(const Snapshot& world, Place from, const Fighter& fighter) {
  std::optional<Place> best;
  for (const Place place : every_place()) {
    const Panel* panel = panel_at(world, place);
    if (panel == nullptr || !admits(world, *panel, fighter)) continue;
    if (!best || distance(from, place) < distance(from, *best)) best = place;
  }
  return best;
}

Ref target_at(const Snapshot& world, Place place, std::string_view team) {
  const Panel* panel = panel_at(world, place);
  const Fighter* fighter = panel != nullptr ? world.find<Fighter>(panel->occupant) : nullptr;
  if (fighter == nullptr || fighter->team == team) return {};
  return world.read<Status>(panel->occupant).invulnerable > 0 ? Ref{} : panel->occupant;
}

std::optional<Place> nearest_foe(const Snapshot& world, Place from, std::string_view team) {
  std::optional<Place> best;
  world.each<Fighter, Place>([&](Ref, const Fighter& fighter, Place place) {
    if (fighter.team == team || fighter.team == "none") return;
    if (!best || distance(from, place) < distance(from, *best)) best = place;
  });
  return best;
}

}  // namespace troupe::battle
