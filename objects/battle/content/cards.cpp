#include "battle/content/cards.hpp"

#include <algorithm>
#include <set>
#include <span>

#include "battle/rules/grid.hpp"

namespace troupe::battle {
namespace {

const Chip* combination_at(const Content& content, std::span<const std::string> picks) {
  const auto stands_for = [&](const std::string& part, const std::string& card) {
    return content.find_chip(part) == content.find_chip(card) &&
           (code_of(part).empty() || code_of(card) == "*" || code_of(part) == code_of(card));
  };
  for (const auto& entry : content.chips) {
    const Cards& parts = entry.second.parts;
    if (parts.empty() || parts.size() > picks.size()) continue;
    if (std::equal(parts.begin(), parts.end(), picks.begin(), stands_for)) return &entry.second;
  }
  return nullptr;
}

}  // namespace

std::string_view id_of(std::string_view card) { return card.substr(0, card.find(' ')); }

std::string_view code_of(std::string_view card) { return card.substr(std::min(id_of(card).size() + 1, card.size())); }

Cards cards_at(const Cards& hand, const std::vector<Int>& slots) {
  Cards cards;
  for (const Int slot : slots) cards.push_back(hand.at(std::size_t(slot)));
  return cards;
}

bool can_pick(const Cards& hand, const std::vector<Int>& slots) {
  std::set<Int> seen;
  std::set<std::string_view> names;
  std::set<std::string_view> codes;
  for (const Int slot : slots) {
    if (slot < 0 || slot >= std::ssize(hand) || !seen.insert(slot).second) return false;
    names.insert(id_of(hand[std::size_t(slot)]));
    codes.insert(code_of(hand[std::size_t(slot)]));
  }
  codes.erase("*");
  return slots.size() <= most_picks && (names.size() <= 1 || codes.size() <= 1);
}

std::string_view family_of(const Chip& chip) {
  if (!chip.attack.thrown.empty()) return "throw";
  if (chip.plays_like == "shot") return "shoot";
  const bool is_close = chip.plays_like == "ambush" || (chip.plays_like == "strike" && chip.reach == 1);
  return is_close ? "swing" : "cast";
}

std::string reach_of(const Chip& chip) {
  const bool is_shot = chip.plays_like == "shot";
  if (!is_shot && chip.plays_like != "strike" && chip.plays_like != "ambush") return "";
  const Place user{chip.reach == 1 ? 3 : 2, 2};
  const Place aim = is_shot || chip.homing ? Place{5, 2} : ahead(user, "left", chip.reach);
  const std::vector<Place> covered = cover(chip.attack.shape, aim, "left");
  std::string marks;
  for (const Place place : every_place()) {
    const bool flown_over = is_shot && place.column > user.column && (chip.all_rows || place.row == user.row);
    marks += flown_over || std::ranges::count(covered, place) > 0 ? '#' : place == user ? '@' : '.';
  }
  return marks;
}

bool has_room_for(const Content& content, const Cards& folder, std::string_view card, std::string_view instead) {
  const auto copies_in = [&](const Cards& cards) { return Int(std::ranges::count(cards, id_of(card), id_of)); };
  return content.most_copies == 0 || id_of(card) == id_of(instead) ||
         copies_in(folder) < std::max(content.most_copies, copies_in(content.starter_folder));
}

std::vector<LoadedChip> fuse(const Content& content, const Cards& picks) {
  std::vector<LoadedChip> loaded;
  for (std::span<const std::string> left(picks); !left.empty();) {
    const Chip* combination = combination_at(content, left);
    const Chip& chip = combination != nullptr ? *combination : content.chip(left.front());
    left = left.subspan(combination != nullptr ? chip.parts.size() : 1);
    if (!loaded.empty()) loaded.back().bonus += chip.boost;
    if (!chip.effect.empty()) loaded.push_back({chip.id});
  }
  return loaded;
}

}  // namespace troupe::battle
