// The player: a combatant whose behaviours each listen to the commands that concern them. They run in its turn.
#include <map>
#include <optional>

#include "battle/fighters/afflicted.hpp"
#include "battle/fighters/kinds.hpp"
#include "battle/fighters/walker.hpp"
#include "battle/rules/grid.hpp"
#include "battle/stage/look.hpp"

namespace troupe::battle {
namespace {

/// Steps at a press, keeps one further press for when the step is over, and walks on while a key is held.
struct Steering {
  Rules rules;
  std::string buffered;
  std::string held;
  Tick held_for = 0;
  Tick stepping = 0;

  static std::optional<Place> direction(std::string_view command) {
    static const std::map<std::string_view, Place> directions{
        {"left", {-1, 0}}, {"right", {1, 0}}, {"up", {0, -1}}, {"down", {0, 1}}};
    const auto found = directions.find(command);
    return found != directions.end() ? std::optional(found->second) : std::nullopt;
  }

  void on(Self me, const Command& command) {
    if (!direction(command.name)) return;
    if (command.pressed) {
      buffered = held = command.name;
      held_for = 0;
      step_if_free(me);
    } else if (command.name == held) {
      held.clear();
    }
  }

  void tick(Self me) {
    const bool repeats = !held.empty() && ++held_for > rules.step_repeat_ticks;
    if (repeats && stepping == 0 && buffered.empty() && me.read<Status>().can_act()) buffered = held;
    step_if_free(me);
    if (me.read<Status>().reeling()) buffered.clear();
    if (stepping > 0) --stepping;
  }

  void step_if_free(Self me) {
    if (buffered.empty() || stepping > 0 || !me.read<Status>().can_act()) return;
    const Place to = stride(me, *direction(std::exchange(buffered, "")));
    request_step(me, {to.column, to.row});
    stepping = rules.step_ticks;
  }

  static void on(Self me, const Stepped& stepped) {
    if (!stepped.teleport) me.sound("sounds/step");
  }
};

/// A pellet at each press, and a charged shot on letting go after a long hold.
struct Gunner {
  Rules rules;
  bool holding = false;
  Tick reloading = 0;
  std::optional<Trigger> due;

  Int charge_ticks(Self me) const {
    const auto* arms = me.find<Arms>();
    return arms != nullptr ? arms->charge_ticks : rules.charge_ticks;
  }

  void on(Self me, const Command& command) {
    if (command.name != "fire") return;
    holding = command.pressed;
    if (command.pressed && !due) {
      due = Trigger{};
    } else if (me.read<Buster>().charge >= charge_ticks(me)) {
      due = Trigger{.charged = true};
    }
    me.edit<Buster>().charge = 0;
  }

  void tick(Self me) {
    auto& charge = me.edit<Buster>().charge;
    if (me.read<Status>().reeling()) {
      charge = 0;
      due.reset();
    } else if (holding && ++charge == charge_ticks(me)) {
      me.sound("sounds/charged");
    }
    if (reloading > 0) --reloading;
    if (due && reloading == 0 && me.read<Status>().can_act()) fire(me);
    if (charge > rules.buster_ticks) show_charge(me, charge);
  }

  void fire(Self me) {
    if (me.find<Arms>() != nullptr) {
      me.send(me.ref(), *due);
    } else {
      me.spawn("shot", {.has = {me.read<Place>(), shot(me.read<Fighter>().team, due->charged)}});
    }
    due.reset();
    reloading = me.edit<Status>().acting = rules.buster_ticks;
  }

  Attack shot(const std::string& team, bool charged) const {
    return {.team = team,
            .damage = rules.buster_damage * (charged ? rules.charge_factor : 1),
            .flinches = false,
            .speed = charged ? 24 : 32,
            .sprite = charged ? "effects/comet" : "effects/pellet",
            .sound = charged ? "sounds/cannon" : "sounds/pop"};
  }

  void show_charge(Self me, Int charge) const {
    const bool full = charge >= charge_ticks(me);
    me.draw(draw::Sprite{.image = full ? "effects/charged" : "effects/charging",
                         .animation = "play",
                         .at = {22.0 * Number(facing(me.read<Fighter>().team)), -11},
                         .layer = layer::attacks(me.read<Place>().row)});
  }
};

struct Player {};

}  // namespace

void declare_player(Catalog& catalog, const Rules& rules) {
  catalog.components<Arms>();
  catalog.messages<Trigger, Played>();
  catalog.kind("steering", Steering{rules}).handles<Command, Stepped>();
  catalog.kind("gunner", Gunner{rules}).has(Buster{}).handles<Command>();
  catalog.kind<Player>("player")
      .tags("player")
      .uses("combatant", "steering", "gunner", "chip_user")
      .has(Place{2, 2}, Fighter{.team = "left", .blinks = true}, Health{100}, Look{"cast/pip"});
}

}  // namespace troupe::battle
