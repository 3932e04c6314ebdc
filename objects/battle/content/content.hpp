// The game's data: its numbers, chips, statuses and encounters. Constant once loaded: any thread.
//
// What a mod brings is kept as "MOD:ID", and what the shipped scripts bring as "battle:ID". Both are *packs*. A plain
// id means the asker's own pack's, or else the scene's, or else that of the first pack which has it.
#pragma once

#include <algorithm>
#include <array>
#include <bitset>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <troupe/error.hpp>
#include <troupe/self.hpp>

#include "battle/rules/components.hpp"
#include "battle/rules/statuses.hpp"

namespace troupe::battle {

inline constexpr std::size_t folder_size = 30;
inline constexpr std::size_t hand_size = 6;
inline constexpr std::size_t most_picks = 5;
inline constexpr std::string_view shipped_pack = "battle";

/// Each a chip's id, a space and a code: "cannon A". The code * goes with any other.
using Cards = std::vector<std::string>;

/// Where something was defined.
struct Source {
  Location where;
  std::string pack;
  bool shipped = false;  ///< It is there to be replaced.
};

/// Using a chip spawns an object of the kind `effect`, with `attack` and a place as its components.
struct Chip : Card {
  std::string id;
  Source source;
  std::string effect;  ///< "" for a chip that only boosts.
  Attack attack;
  bool scripted = false;  ///< The effect acts for its user, and so goes when the user does.
};

struct StatusKind : StatusRules {
  std::string id;
  std::string kind;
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
  Source source;
};

/// Animations that a fighter's sheet may have: a step, and one for each family of chips.
inline constexpr std::array<std::string_view, 5> optional_poses{"step", "shoot", "swing", "throw", "cast"};

/// How to draw a sprite as a fighter.
struct Stance {
  bool still = false;  ///< It has no animations.
  Vec lift;            ///< Puts its bottom edge on the floor, if its sheet does not say where its feet are.
  std::bitset<optional_poses.size()> poses;

  bool has(std::string_view pose) const {
    const auto index = std::size_t(std::ranges::find(optional_poses, pose) - optional_poses.begin());
    return index < poses.size() && poses[index];
  }
};

/// A kind with the tag "enemy", as a script is told of it.
struct EnemyFacts {
  std::string id;
  std::string mod;
  std::string title;
  std::string sprite;
  bool animated = true;
  Vec lift;
  std::string element;
  Int hp = 0;
  bool boss = false;
  using record =
      Record<"battle:enemy_facts", &EnemyFacts::id, &EnemyFacts::mod, &EnemyFacts::title, &EnemyFacts::sprite,
             &EnemyFacts::animated, &EnemyFacts::lift, &EnemyFacts::element, &EnemyFacts::hp, &EnemyFacts::boss>;
};

/// A name in a data file that can be checked only once the scene's scripts and assets are loaded.
struct Mention {
  enum class Of : std::uint8_t { kind, fighter, sprite, sound, chip, status };
  Of what;
  std::string name;
  Source source;
  std::string animation;  ///< One that the sprite must have, unless it is "idle" and the sprite is one picture.
};

struct Content {
  template <class T>
  using ByName = std::map<std::string, T, std::less<>>;

  Rules rules;
  ByName<Chip> chips;
  ByName<StatusKind> statuses;
  std::vector<Encounter> encounters;        ///< In the campaign's order.
  std::vector<Encounter> guest_encounters;  ///< Those of mods, which are open from the start.
  Cards starter_folder;
  Cards versus_folder;
  std::vector<std::string> gifts;  ///< The mods' chips that cannot be won or fused.
  std::vector<std::string> packs{std::string(shipped_pack)};
  ByName<Source> kinds;
  ByName<Stance> stances;
  std::vector<EnemyFacts> enemies;
  Int most_copies = 0;    ///< Of one chip that may be traded into the campaign's folder; 0 for any number.
  bool has_tour = false;  ///< The scripts and art of assets/tour are loaded.
  /// From revision 2. Edits reach a fight that is under way; a card whose chip is not here is a blank; there are
  /// statuses; a sprite with no animations will do for a fighter; and the prompter is a script.
  bool revised = false;
  bool has_music = false;  ///< A recording from before there was any names none.
  bool online = false;     ///< Each player has the keys of one alone. Only drawing may depend on this.

  std::vector<Mention> mentions;
  std::vector<Problem> warnings;

  /// One of assets/battle/music.
  void play_music(Self me, const std::string& piece, Tick fade = 30) const {
    if (has_music) me.play_music("music/" + piece, {.fade = fade});
  }

  /// Null if there is none. A chip is found by its id or by a card.
  const Chip* find_chip(std::string_view card, std::string_view pack = "") const;
  const Encounter* find_encounter(std::string_view id) const;

  /// These throw Error, naming the nearest match, if there is none.
  const Chip& known_chip(std::string_view card, std::string_view pack = "") const;
  const StatusKind& status(std::string_view name, std::string_view pack) const;
  const Encounter& encounter(std::string_view id) const;

  /// What to show or use for a card. An edit or a missing mod can leave a player holding a blank, which has no id.
  const Chip& chip(std::string_view card) const;
  /// The cards that are not blanks.
  Cards playable(Cards cards) const;
  Source source_of(std::string_view kind) const;
  /// Of a sprite as this kind names it.
  Stance stance(std::string_view sprite, std::string_view kind = "") const;
};

using SharedContent = std::shared_ptr<const Content>;

/// The warning for an id that two of a user's files define.
Problem defined_twice(std::string_view what, std::string_view id, const Location& kept, const Location& dropped);
/// "PACK:NAME"; with no pack, the name.
std::string qualified(std::string_view pack, std::string_view name);

}  // namespace troupe::battle
