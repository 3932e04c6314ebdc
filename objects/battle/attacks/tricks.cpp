// The chip effects that are neither shot nor strike. Each is an object that works on its parent, the chip's user, by
// messages, and takes its strength from its `attack`. Each runs in its own turn.
#include "battle/attacks/kinds.hpp"
#include "battle/rules/grid.hpp"
#include "battle/rules/messages.hpp"
#include "battle/stage/look.hpp"

namespace troupe::battle {
namespace {

Self::Next vanish(Self me) {
  me.die();
  return {};
}

struct Mend {
  static void start(Self me) {
    me.send(me.parent(), Heal{me.read<Attack>().damage});
    me.die();
  }
};

struct Ward {
  static void start(Self me) {
    me.send(me.parent(), Protect{.barrier = me.read<Attack>().damage});
    me.sound("sounds/heal");
    me.die();
  }
};

/// Guards for as long as its attack lasts, and answers the first hit that it stops with a shot.
struct Parry {
  static Self::Next run(Self me) {
    const Tick ticks = me.read<Attack>().lasts;
    me.send(me.parent(), Protect{.shield = ticks});
    return me.then(ticks + 1, vanish);
  }

  static void on(Self me, const Impact& impact, Ref from) {
    if (from != me.parent() || !impact.guarded || !me.world().alive(from)) return;
    me.spawn("shot", {.has = {me.world().read<Place>(from), me.read<Attack>()}});
    me.die();
  }
};

/// Claims, in each row, the first panel that is not yet its team's.
struct Steal {
  static void start(Self me) {
    const std::string& team = me.read<Attack>().team;
    for (Int row = 1; row <= rows; ++row) {
      for (const Place place : cover("row", {team == "left" ? 1 : columns, row}, team)) {
        const Panel* panel = panel_at(me.world(), place);
        if (panel == nullptr || panel->team == team) continue;
        me.send(panel_name(place), Claim{team});
        break;
      }
    }
    me.sound("sounds/warp");
    me.die();
  }
};

/// Teleports its user in front of its place, strikes, and brings the user back.
struct Ambush {
  static Self::Next run(Self me) {
    const auto& attack = me.read<Attack>();
    const auto* home = me.world().find<Place>(me.parent());
    const Place spot = ahead(me.read<Place>(), attack.team, -1);
    me.send(me.parent(), Step{.column = spot.column, .row = spot.row, .teleport = true, .trespass = true});
    return me.then(6, strike, attack, home != nullptr ? *home : Place{});
  }

  static Self::Next strike(Self me, const Attack& attack, Place home) {
    const auto* now = me.world().find<Place>(me.parent());
    if (now == nullptr) return vanish(me);
    me.spawn("strike", {.has = {ahead(*now, attack.team), attack}});
    const Tick ticks = attack.delay + 14;
    return *now != home ? me.then(ticks, bring_back, home) : me.then(ticks, vanish);
  }

  static Self::Next bring_back(Self me, Place home) {
    me.send(me.parent(), Step{.column = home.column, .row = home.row, .teleport = true, .insist = true});
    return vanish(me);
  }
};

/// An obstacle. It belongs to no team, so it stops everyone's shots, and it does not last for ever.
struct Crate {
  static constexpr Tick lifetime = 20 * ticks_per_second;

  static Self::Next run(Self me) { return me.then(lifetime, crumble); }

  static Self::Next crumble(Self me) {
    show_effect(me, "effects/smoke", me.read<Position>().vec() + to_chest);
    return vanish(me);
  }
};

struct Build {
  static void start(Self me) {
    if (on_grid(me.read<Place>())) me.spawn("crate", {.has = {me.read<Place>(), Health{me.read<Attack>().damage}}});
    me.sound("sounds/crack");
    me.die();
  }
};

template <class Kind>
KindBuilder<Kind> declare_trick(Catalog& catalog, std::string name) {
  return catalog.kind<Kind>(std::move(name)).tags("battle").has(Place{}, Attack{}).on_crash(OnCrash::stop);
}

}  // namespace

void declare_tricks(Catalog& catalog) {
  declare_trick<Mend>(catalog, "mend");
  declare_trick<Ward>(catalog, "ward");
  declare_trick<Parry>(catalog, "parry").tags("audience").handles<Impact>();
  declare_trick<Steal>(catalog, "steal");
  declare_trick<Ambush>(catalog, "ambush");
  declare_trick<Build>(catalog, "build");
  catalog.kind<Crate>("crate").uses("combatant").has(Fighter{.team = "none"}, Look{"cast/crate"});
}

}  // namespace troupe::battle
