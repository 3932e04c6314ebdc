// The arithmetic of damage and of ranks. Pure functions: any thread.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "battle/rules/components.hpp"

namespace troupe::battle {

/// Each beats the next, and the last beats the first.
const std::vector<std::string>& element_names();
bool beats(std::string_view attacker, std::string_view defender);
/// Doubled by a weakness, doubled by fire on grass, and halved (rounding up) on a holy panel.
Int scaled_damage(Int damage, std::string_view element, std::string_view defender, std::string_view terrain);

/// "S", "A", "B" or "C", for a win in a battle that should take `par` seconds.
std::string rank_of(const Bout& bout, Int par);
/// How many copies of a chip the rank earns, which also orders ranks. No rank earns none.
Int copies_for(std::string_view rank);

}  // namespace troupe::battle
