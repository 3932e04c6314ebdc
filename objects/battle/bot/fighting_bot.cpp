// The behaviour that plays a fight. It has only a player's commands, and about a player's reaction time.
// It runs in the bot's turn.
#include <troupe/builtins.hpp>

#include "battle/bot/kinds.hpp"
#include "battle/bot/tactics.hpp"

namespace troupe::battle {
namespace {

struct FightingBot {
  static constexpr Int chip_patience = 9;  ///< How many looks it takes for a use for a chip, before it wastes it.
  SharedContent content;
  std::string player = "player";
  Int reaction = 11;  ///< Ticks from seeing to pressing.
  bool moves = true;
  Int looks_with_chip = 0;

  static Self::Next run(Self me) {
    const bool daydreams = me.random().between(1, 10) == 1;
    return me.then(daydreams ? me.random().between(20, 40) : me.random().between(4, 10), &FightingBot::look);
  }

  Self::Next look(Self me) {
    if (!in_play(me)) return run(me);
    return me.then(std::max<Int>(reaction, 1), &FightingBot::press, decide(me.world(), me.world().get(player)));
  }

  Self::Next press(Self me, const std::vector<Command>& commands) const {
    if (!in_play(me)) return run(me);
    for (const Command& command : commands) me.send(command.name == "chips" ? "battle" : player, command);
    return run(me);
  }

  bool in_play(Self me) const {
    const auto* bout = me.world().find<Bout>("battle");
    const Ref body = me.world().get(player);
    return bout != nullptr && bout->phase == "fighting" && body && !me.world().paused(body);
  }

  std::vector<Command> decide(const Snapshot& world, Ref body) {
    const auto& loaded = world.read<Deck>(body).loaded;
    if (loaded.empty() && world.read<Bout>("battle").gauge >= content->rules.gauge_ticks) return tap("chips");
    const Tactics tactics(world, body);
    const Chip* chip = loaded.empty() ? nullptr : &content->chip(loaded.front());
    const Place here = world.read<Place>(body);
    if (chip != nullptr && !(moves && tactics.in_danger()) &&
        (tactics.pays_off(*chip, here) || ++looks_with_chip > chip_patience)) {
      looks_with_chip = 0;
      return tap("chip");
    }
    std::vector<Command> commands = walk(here, moves ? tactics.next_step(chip) : here);
    const Int charge = world.read<Buster>(body).charge;
    if (charge == 0) commands.push_back({"fire", true});
    const auto* arms = world.find<Arms>(body);
    if (charge >= (arms != nullptr ? arms->charge_ticks : content->rules.charge_ticks) && tactics.has_clear_shot(here))
      commands.push_back({"fire", false});
    return commands;
  }

  static std::vector<Command> walk(Place from, Place to) {
    if (to == from) return {};
    if (to.row != from.row) return tap(to.row < from.row ? "up" : "down");
    return tap(to.column < from.column ? "left" : "right");
  }

  static std::vector<Command> tap(const std::string& command) { return {{command, true}, {command, false}}; }
};

struct Bot {};

}  // namespace

void declare_fighting_bot(Catalog& catalog, const SharedContent& content) {
  declare_reader(catalog, "fighting_bot", FightingBot{content}).vars<&FightingBot::player>();
  declare_reader(catalog, "battle:sparring_bot", FightingBot{content})
      .vars<&FightingBot::player, &FightingBot::reaction, &FightingBot::moves>();
  catalog.kind<Bot>("bot").uses("fighting_bot", "menu_bot");
}

}  // namespace troupe::battle
