#include "battle/bot/tactics.hpp"

#include <algorithm>
#include <cstdlib>

namespace troupe::battle {

Tactics::Tactics(const Snapshot& world, Ref player)
    : world_(world), player_(player), fighter_(world.read<Fighter>(player)), here_(world.read<Place>(player)) {
  world.each<Danger, Place>([&](Ref, const Danger& danger, Place place) {
    if (danger.team != fighter_.team) mark(cover(danger.shape, place, danger.team), 2);
  });
  world.each<Attack, Place>([&](Ref object, const Attack& attack, Place place) {
    if (attack.team == fighter_.team) return;
    const char* reach = attack.speed > 4 ? "row" : "lance";
    mark(cover(world.has_tag(object, "shot") ? reach : attack.shape, place, attack.team), 3);
  });
  for (const Place place : every_place()) {
    const Panel* panel = panel_at(world, place);
    if (panel != nullptr && (panel->terrain == "lava" || panel->terrain == "poison")) mark({place}, 1);
  }
}

void Tactics::mark(const std::vector<Place>& places, Int weight) {
  for (const Place place : places) threats_[index(place)] += weight;
}

bool Tactics::exposed_at(Place place, bool breaks_guard) const {
  const auto* foe = world_.find<Fighter>(target_at(world_, place, fighter_.team));
  return foe != nullptr && foe->team != "none" && (breaks_guard || !foe->guarding);
}

bool Tactics::has_clear_shot(Place from) const {
  for (const Place place : cover("row", from, fighter_.team)) {
    if (target_at(world_, place, fighter_.team)) return exposed_at(place, false);
  }
  return false;
}

bool Tactics::pays_off(const Chip& chip, Place from) const {
  const auto exposed = [&](Place place) { return exposed_at(place, chip.attack.breaks); };
  if (chip.plays_like == "mend") {
    const auto& health = world_.read<Health>(player_);
    return health.hp < health.max;
  }
  if (chip.homing) return exposed(nearest_foe(world_, from, fighter_.team).value_or(from));
  if (chip.plays_like == "shot") return chip.all_rows || has_clear_shot(from);
  if (chip.plays_like != "strike" || chip.attack.damage == 0) return true;
  const auto places = cover(chip.attack.shape, ahead(from, fighter_.team, chip.reach), fighter_.team);
  return std::any_of(places.begin(), places.end(), exposed);
}

Int Tactics::cost_of(Place place, const Chip* chip) const {
  const Place foe = nearest_foe(world_, place, fighter_.team).value_or(place);
  Int cost = threat(place) * 100 + std::abs(foe.row - place.row) * 3;
  if (chip != nullptr && pays_off(*chip, place)) cost -= 30;
  if (has_clear_shot(place)) cost -= 10;
  return cost;
}

Place Tactics::next_step(const Chip* chip) const {
  struct Route {
    Place end;
    Place first;
    Int toll;
  };
  std::vector<Route> routes{{here_, here_, 0}};
  for (std::size_t next = 0; next < routes.size(); ++next) {
    const Route route = routes[next];
    for (const Place place : cover("cross", route.end, fighter_.team)) {
      const Panel* panel = panel_at(world_, place);
      const bool known = std::any_of(routes.begin(), routes.end(), [&](const Route& old) { return old.end == place; });
      if (known || panel == nullptr || !admits(world_, *panel, fighter_)) continue;
      routes.push_back({place, next == 0 ? place : route.first, route.toll + 2 + threat(place) * 30});
    }
  }
  const auto total = [&](const Route& route) { return route.toll + cost_of(route.end, chip); };
  return std::min_element(routes.begin(), routes.end(),
                          [&](const Route& one, const Route& other) { return total(one) < total(other); })
      ->first;
}

}  // namespace troupe::battle
