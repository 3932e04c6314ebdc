// What the screens and the campaign publish, and say to each other. Plain values: any thread.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include <troupe/record.hpp>
#include <troupe/snapshot.hpp>

namespace troupe::battle {

/// Whichever screen holds the name "menu" gets the keys, and shows here where its cursor is.
struct Menu {
  std::string screen;
  std::vector<std::string> items;
  Int cursor = 0;
  std::vector<Int> picks;  ///< Items that have been marked, in order.
  using record = Record<"menu", &Menu::screen, &Menu::items, &Menu::cursor, &Menu::picks>;
};

/// A mode that has this gives each side of its versus battles a folder of its own.
struct Folders {
  std::vector<std::string> left;
  std::vector<std::string> right;
  using record = Record<"battle:folders", &Folders::left, &Folders::right>;
};

/// A battle that has this is set by its mode, which spawns the stage and the fighters along with it.
struct Staging {
  Ref left;   ///< The players, whose names end in "player". Each picks its chips on the screen that ends in "menu".
  Ref right;  ///< In a versus.
  Ref stage;
  std::string music = "rooftops";
  using record = Record<"battle:staging", &Staging::left, &Staging::right, &Staging::stage, &Staging::music>;
};

/// The player's options, as some object shows them. Only drawing may depend on this.
struct Comfort {
  bool shake = true;
  bool flashes = true;
  using record = Record<"battle:comfort", &Comfort::shake, &Comfort::flashes>;

  static Comfort in(const Snapshot& world) {
    Comfort found;
    world.each<Comfort>([&](Ref, const Comfort& comfort) { found = comfort; });
    return found;
  }
};

/// From a screen to its parent. Backing out is the item "Back", at index -1.
struct Chose {
  std::string item = "Back";
  Int index = -1;
  using record = Record<"chose", &Chose::item, &Chose::index>;
};

/// From the folder editor to the campaign: trade a card of the folder for a spare.
struct Trade {
  Int card = 0;
  Int spare = 0;
  using record = Record<"trade", &Trade::card, &Trade::spare>;
};

/// All that is saved: the campaign's component, and the input that restores it.
struct Progress {
  std::vector<std::string> cleared;  ///< Ids of encounters.
  std::vector<std::string> ranks;    ///< The best rank in each of those.
  std::vector<std::string> folder;
  std::vector<std::string> spares;
  bool shake = true;
  using record =
      Record<"progress", &Progress::cleared, &Progress::ranks, &Progress::folder, &Progress::spares, &Progress::shake>;

  bool operator==(const Progress&) const = default;
  /// "" if it has not been won.
  std::string rank_in(const std::string& encounter) const {
    const auto index = std::size_t(std::find(cleared.begin(), cleared.end(), encounter) - cleared.begin());
    return index < ranks.size() ? ranks[index] : "";
  }
};

/// Input to the campaign: something about the save that the player should know.
struct SaveTrouble {
  std::string text;
  using record = Record<"save_trouble", &SaveTrouble::text>;
};

}  // namespace troupe::battle
