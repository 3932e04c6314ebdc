// Two objects that follow the duel through the snapshot alone, as a person follows it on the screen.
#pragma once

#include <fmt/format.h>

#include <array>

#include "arena.hpp"

namespace troupe::duel {

/// Plays with the player's own commands, at about a person's pace.
struct Bot {
  static Self::Next run(Self me) { return me.then(me.random().between(8, 14), play); }

  static Self::Next play(Self me) {
    if (!me.world().get("player") || !me.world().get("enemy")) return me.then(4 * ticks_per_second, ask_for_rematch);
    tap(me, "player", choose(me.world()));
    return run(me);
  }

  static Self::Next ask_for_rematch(Self me) {
    tap(me, "referee", "rematch");
    return run(me);
  }

  static void tap(Self me, const char* object, const char* command) {
    me.send(object, Command{command, true});
    me.send(object, Command{command, false});
  }

  static const char* choose(Snapshot world) {
    const Int row = world.read<Panel>("player").row;
    const Int enemy_row = world.read<Panel>("enemy").row;
    if (dangerous(world, row)) return row == 0 || (row == 1 && !dangerous(world, 2)) ? "down" : "up";
    if (row == enemy_row || dangerous(world, row + (enemy_row > row ? 1 : -1))) return "shoot";
    return enemy_row > row ? "down" : "up";
  }

  static bool dangerous(Snapshot world, Int row) {
    for (const Ref orb : world.tagged("orb")) {
      if (world.read<Position>(orb).y == centre_of({0, row}).y) return true;
    }
    return world.read<Pose>("enemy").name == "aim" && world.read<Panel>("enemy").row == row;
  }
};

/// Prints the arena whenever someone is hit, for a player who has no display.
struct Commentator {
  std::string last_score;

  void tick(Self me) {
    const Snapshot world = me.world();
    const std::string score = fmt::format("player {} HP, enemy {} HP", hp(world, "player"), hp(world, "enemy"));
    if (world.tick() == 1 || score == std::exchange(last_score, score)) return;
    me.print(fmt::format("{:4.1f} s  {}", Number(world.tick()) / ticks_per_second, score));
    for (Int row = 0; row < rows; ++row) me.print("        " + picture_of(world, row));
  }

  static Int hp(Snapshot world, const char* fighter) {
    const auto* health = world.find<Health>(fighter);
    return health != nullptr ? health->hp : 0;
  }

  static std::string picture_of(Snapshot world, Int row) {
    std::string cells(columns, '.');
    for (const auto& [fighter, letter] : std::array{std::pair{"player", 'P'}, std::pair{"enemy", 'E'}}) {
      const auto* panel = world.find<Panel>(fighter);
      if (panel != nullptr && panel->row == row) cells.at(panel->column) = letter;
    }
    return fmt::format("{} {} {} | {} {} {}", cells[0], cells[1], cells[2], cells[3], cells[4], cells[5]);
  }
};

}  // namespace troupe::duel
