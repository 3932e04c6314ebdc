// The words that records may hold. A slip is then refused at the line that made it, and never passes for "no element".
#include <algorithm>

#include <fmt/format.h>
#include <troupe/error.hpp>

#include "battle/rules/grid.hpp"
#include "battle/rules/messages.hpp"
#include "battle/rules/scoring.hpp"
#include "battle/rules/statuses.hpp"

namespace troupe::battle {
namespace {

void check_word(std::string_view what, const std::string& word, const std::vector<std::string>& words) {
  if (std::ranges::count(words, word) == 0) throw Error(unknown(what, word, words), Location{});
}

void check_team(const std::string& team) {
  static const std::vector<std::string> teams{"left", "right", "none"};
  check_word("team", team, teams);
}

void check_element(const std::string& element) {
  if (!element.empty()) check_word("element", element, element_names());
}

void check_range(std::string_view field, Int value, Int low, Int high = 99'999) {
  if (value >= low && value <= high) return;
  throw Error(fmt::format("'{}' must be from {} to {}, not {}", field, low, high, value), Location{});
}

}  // namespace

void Fighter::check() const {
  check_team(team);
  check_element(element);
}

void Attack::check() const {
  check_team(team);
  check_element(element);
  check_word("shape", shape, shape_names());
  if (!terrain.empty()) check_word("terrain", terrain, terrain_names());
}

void Danger::check() const {
  check_team(team);
  check_word("shape", shape, shape_names());
}

void Hit::check() const { check_element(element); }

void Card::check() const {
  if (!plays_like.empty()) check_word("plays_like", plays_like, {"shot", "strike", "mend"});
  check_range("reach", reach, 0, columns - 1);
  check_range("volley", volley, 1, 20);
  check_range("recovery", recovery, 1);
  check_range("boost", boost, 0);
  if (parts.size() == 1 || parts.size() > 5) throw Error("a combination has 2 to 5 parts", Location{});
}

void Boss::check() const {
  Number before = 1;
  for (const Number share : phases) {
    if (share > 0 && share < std::exchange(before, share)) continue;
    throw Error("'phases' are falling shares of the boss's health, between 1 and 0, such as { 0.6, 0.3 }", Location{});
  }
}

void StatusRules::check() const {
  check_word("stacking", stacking, {"refresh", "extend", "stack", "ignore"});
  check_range("ticks", ticks, 1);
  check_range("most_stacks", most_stacks, 1);
  check_range("every", every, 0);
  check_range("takes", takes, 0);
  check_range("tint", tint, 0, 0xffffff);
}

}  // namespace troupe::battle
