// The game's data: its numbers, chips and encounters. Constant once loaded: any thread.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <troupe/error.hpp>

#include "battle/rules/components.hpp"

namespace troupe::battle {

inline constexpr std::size_t folder_size = 30;
inline constexpr std::size_t hand_size = 6;
inline constexpr std::size_t most_picks = 5;

/// Each a chip's id, a space and a code: "cannon A". The code * goes with any other.
using Cards = std::vector<std::string>;

/// Using a chip spawns an object of the kind `effect`, with `attack` and a place as its components.
struct Chip {
  std::string id;
  std::string title;
  std::string text;
  std::string icon;
  std::string effect;  ///< "" for a chip that only boosts.
  Attack attack;
  bool homing = false;  ///< Aimed at the nearest foe, rather than `reach` panels ahead.
  Int reach = 0;
  bool all_rows = false;  ///< One effect in the user's row, and one in each row beside it.
  Int volley = 1;
  Int recovery = 18;
  Int boost = 0;  ///< Added to the damage of the chip that was picked before it.
  Cards parts;    ///< Picked in this order they fuse into this chip. A part with no code takes any.
};

/// An enemy of an encounter.
struct Role {
  std::string kind;
  Place place;
  Int hp = 0;  ///< 0 leaves the kind's own.
};

struct Encounter {
  std::string id;
  std::string title;
  std::string hint;
  std::string poster = "cast/drummer";
  std::string backdrop = "stage/rooftops";
  std::vector<std::string> terrain;  ///< For each panel, row by row; or empty.
  std::vector<Role> enemies;
  Int player_hp = 100;
  Int par = 20;
  Cards rewards;
};

/// A name in a data file that can be checked only once the scene's scripts and assets are loaded.
struct Mention {
  enum class Of : std::uint8_t { kind, sprite, sound };
  Of what;
  std::string name;
  Location where;
  std::string animation;  ///< One that the sprite must have.
};

struct Content {
  Rules rules;
  std::map<std::string, Chip, std::less<>> chips;
  std::vector<Encounter> encounters;  ///< In the campaign's order.
  Cards starter_folder;
  Cards versus_folder;
  std::vector<Mention> mentions;

  /// By id or by card. Both throw Error, naming the nearest match, if there is none.
  const Chip& chip(std::string_view card) const;
  const Encounter& encounter(std::string_view id) const;
};

using SharedContent = std::shared_ptr<const Content>;

}  // namespace troupe::battle
