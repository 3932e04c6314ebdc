#include "battle/content/cards.hpp"

#include <algorithm>
#include <set>
#include <span>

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
