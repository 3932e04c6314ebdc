// A panel is the one judge of who stands on it, so two fighters that ask in the same tick cannot both get on.
// Each of the eighteen runs in its own turn.
#include <algorithm>

#include "battle/rules/grid.hpp"
#include "battle/rules/messages.hpp"
#include "battle/rules/statuses.hpp"
#include "battle/stage/kinds.hpp"
#include "battle/stage/look.hpp"

namespace troupe::battle {
namespace {

struct StagePanel {
  static constexpr Tick blink_ticks = 60;
  Rules rules;
  Tick terrain_left = 0;  ///< Until the panel is plain again; 0 for never.
  Tick stolen_left = 0;

  void start(Self me) {
    if (me.read<Panel>().terrain == "broken") terrain_left = rules.broken_ticks;
  }

  static void on(Self me, const Step& step, Ref from) {
    const auto* fighter = me.world().find<Fighter>(from);
    if (fighter == nullptr) return;
    // Insisting is for coming on and for coming home, which no root prevents.
    const auto* statuses = me.world().find<Statuses>(from);
    const bool rooted = statuses != nullptr && statuses->rooted && !step.insist;
    if (rooted || !admits(me.world(), me.read<Panel>(), *fighter, step.trespass))
      return me.send(from, Blocked{step.insist});
    me.edit<Panel>().occupant = from;
    me.send(from, Stepped{step.teleport});
  }

  void on(Self me, const Leave& /*leave*/, Ref from) {
    if (me.read<Panel>().occupant != from) return;
    const bool gives_way = me.read<Panel>().terrain == "cracked" && walker(me) != nullptr;
    me.edit<Panel>().occupant = {};
    if (gives_way) become(me, "broken");
  }

  void on(Self me, const Touch& touch) {
    const std::string terrain = me.read<Panel>().terrain;
    if (terrain == "broken") return;
    if (touch.terrain == "broken" || (touch.terrain == "cracked" && terrain == "cracked")) {
      become(me, me.world().alive(me.read<Panel>().occupant) ? "cracked" : "broken");
    } else if (std::count(terrain_names().begin(), terrain_names().end(), touch.terrain) > 0) {
      become(me, touch.terrain);
    } else if ((touch.element == "fire" && (terrain == "grass" || terrain == "ice")) ||
               (touch.element == "aqua" && terrain == "lava")) {
      become(me, "plain");
    }
  }

  void on(Self me, const Claim& claim) {
    const Place place = me.read<Place>();
    const bool last_column = !on_grid(ahead(place, claim.team));
    if (last_column || me.world().alive(me.read<Panel>().occupant)) return;
    me.edit<Panel>().team = claim.team;
    stolen_left = claim.team == home_team(place) ? 0 : rules.stolen_ticks;
    show_effect(me, "effects/clink", centre_of(place));
  }

  void tick(Self me) {
    if (terrain_left > 0 && --terrain_left == 0) become(me, "plain");
    if (stolen_left > 1 || (stolen_left == 1 && !thief_needs_me(me))) {
      if (--stolen_left == 0) me.edit<Panel>().team = home_team(me.read<Place>());
    }
    if (const Fighter* fighter = walker(me)) affect(me, *fighter);
    show(me);
  }

  /// The occupant, if its feet touch the floor.
  static const Fighter* walker(Self me) {
    const auto* fighter = me.world().find<Fighter>(me.read<Panel>().occupant);
    return fighter != nullptr && !fighter->floats ? fighter : nullptr;
  }

  void become(Self me, const std::string& terrain) {
    me.edit<Panel>().terrain = terrain;
    terrain_left = terrain == "broken" ? rules.broken_ticks : rules.terrain_ticks;
    if (terrain == "broken" || terrain == "cracked") me.sound("sounds/crack");
  }

  void affect(Self me, const Fighter& fighter) {
    const auto& panel = me.read<Panel>();
    if (panel.terrain == "poison" && me.age() % rules.poison_ticks == 0) {
      me.send(panel.occupant, Heal{-1});
    } else if (panel.terrain == "grass" && fighter.element == "wood" && me.age() % rules.grass_ticks == 0) {
      me.send(panel.occupant, Heal{1});
    } else if (panel.terrain == "lava" && fighter.element != "fire") {
      me.send(panel.occupant, Hit{.damage = rules.lava_damage, .element = "fire", .breaks = true});
      show_effect(me, "effects/blast", centre_of(me.read<Place>()));
      become(me, "plain");
    }
  }

  /// A stolen panel waits to go back while a thief stands this far in or further, and so cuts nobody off.
  static bool thief_needs_me(Self me) {
    const std::string& thieves = me.read<Panel>().team;
    bool needed = me.world().alive(me.read<Panel>().occupant);
    me.world().each<Fighter, Place>([&](Ref, const Fighter& fighter, Place place) {
      needed = needed || (fighter.team == thieves && (place.column - me.read<Place>().column) * facing(thieves) >= 0);
    });
    return needed;
  }

  static bool blinks(Tick left) { return left > 1 && left < blink_ticks && left % 8 < 4; }

  void show(Self me) const {
    const auto& panel = me.read<Panel>();
    const Place place = me.read<Place>();
    const std::string team = blinks(stolen_left) ? home_team(place) : panel.team;
    const Int light = 0xffffff - 0x1c1c14 * (rows - place.row);  // The far rows are dimmer.
    const auto lay = [&](const char* image, const std::string& animation) {
      me.draw(draw::Sprite{
          .image = image, .animation = animation, .at = centre_of(place), .tint = light, .layer = layer::floor});
    };
    lay("stage/board", team);
    if (panel.terrain == "plain" || blinks(terrain_left)) return;
    lay("stage/terrain", panel.terrain);
    lay("stage/rivets", team);
  }
};

}  // namespace

void declare_panel(Catalog& catalog, const Rules& rules) {
  catalog.kind("stage_panel", StagePanel{rules})
      .tags("battle")
      .has(Place{}, Panel{})
      .vars<&StagePanel::terrain_left, &StagePanel::stolen_left>()
      .handles<Step, Leave, Touch, Claim>();
}

}  // namespace troupe::battle
