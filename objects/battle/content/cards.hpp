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

/// "shoot", "swing", "throw" or "cast": the pose that it is used with.
std::string_view family_of(const Chip& chip);

/// A mark for each panel, row by row: '#' where the chip reaches, '@' for its user, or else '.'. "" if it has no reach.
std::string reach_of(const Chip& chip);

/// Whether the card may come into the folder in place of another. The starter folder's copies are always allowed.
bool has_room_for(const Content& content, const Cards& folder, std::string_view card, std::string_view instead);

}  // namespace troupe::battle
