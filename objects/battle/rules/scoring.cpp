#include "battle/rules/scoring.hpp"

#include <algorithm>

namespace troupe::battle {

const std::vector<std::string>& element_names() {
  static const std::vector<std::string> names{"fire", "wood", "volt", "aqua"};
  return names;
}

bool beats(std::string_view attacker, std::string_view defender) {
  const auto& cycle = element_names();
  for (std::size_t index = 0; index < cycle.size(); ++index) {
    if (cycle[index] == attacker) return cycle[(index + 1) % cycle.size()] == defender;
  }
  return false;
}

Int scaled_damage(Int damage, std::string_view element, std::string_view defender, std::string_view terrain) {
  if (beats(element, defender)) damage *= 2;
  if (element == "fire" && terrain == "grass") damage *= 2;
  return terrain == "holy" ? (damage + 1) / 2 : damage;
}

std::string rank_of(const Bout& bout, Int par) {
  const Int speed = std::max<Int>(0, 3 - bout.ticks / (par * ticks_per_second));
  const Int grace = std::max<Int>(0, 3 - (bout.hits + 1) / 2);
  const Int points = speed + grace + std::min<Int>(bout.counters, 1);
  if (points >= 6) return "S";
  if (points == 5) return "A";
  return points >= 3 ? "B" : "C";
}

Int copies_for(std::string_view rank) {
  const std::size_t found = std::string_view(" CBAS").find(rank);
  return rank.size() == 1 && found != std::string_view::npos ? Int(found) : 0;
}

}  // namespace troupe::battle
