// Which cards can be picked together, and what they become. Pure functions: any thread.
#pragma once

#include "battle/content/content.hpp"

namespace troupe::battle {

std::string_view id_of(std::string_view card);
/// "" if the card has none.
std::string_view code_of(std::string_view card);

Cards cards_at(const Cards& hand, const std::vector<Int>& slots);
/// True for up to five different slots of the hand, whose cards share a name or a code.
bool can_pick(const Cards& hand, const std::vector<Int>& slots);

/// A chip that is ready for use.
struct LoadedChip {
  std::string id;
  Int bonus = 0;

  bool operator==(const LoadedChip&) const = default;
};

/// Fuses the combinations among the picks, and folds each boost into the chip before it.
std::vector<LoadedChip> fuse(const Content& content, const Cards& picks);

}  // namespace troupe::battle
