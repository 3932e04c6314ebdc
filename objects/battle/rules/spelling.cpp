// The words that records may hold. A slip is then refused at the line that made it, and never passes for "no element".
#include <algorithm>

#include <troupe/error.hpp>

#include "battle/rules/grid.hpp"
#include "battle/rules/messages.hpp"
#include "battle/rules/scoring.hpp"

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

}  // namespace troupe::battle
