#include "battle/content/content.hpp"

#include "battle/content/cards.hpp"

namespace troupe::battle {

const Chip& Content::chip(std::string_view card) const {
  if (const auto found = chips.find(id_of(card)); found != chips.end()) return found->second;
  std::vector<std::string> known;
  for (const auto& entry : chips) known.push_back(entry.first);
  throw Error(unknown("chip", id_of(card), known));
}

const Encounter& Content::encounter(std::string_view id) const {
  std::vector<std::string> known;
  for (const Encounter& candidate : encounters) {
    if (candidate.id == id) return candidate;
    known.push_back(candidate.id);
  }
  throw Error(unknown("encounter", id, known));
}

}  // namespace troupe::battle
