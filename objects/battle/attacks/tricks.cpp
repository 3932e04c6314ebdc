// The chip effects that are neither shot nor strike. Each is an object that works on its parent, the chip's user, by
// messages, and takes its strength from its `attack`. Each runs in its own turn.
#include "battle/attacks/kinds.hpp"
#include "battle/rules/grid.hpp"
#include "battle/rules/messages.hpp"
#include "battle/stage/look.hpp"

namespace troupe::battle {
namespace {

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
  static Sequence run(Self me) {
    const Tick ticks = me.read<Attack>().lasts;
    me.send(me.parent(), Protect{.shield = ticks});
    co_await me.wait(ticks + 1);
    me.die();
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
  static Sequence run(Self me) {
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): a reference would not outlast a wait
    const Attack attack = me.read<Attack>();
    const auto* start = me.world().find<Place>(me.parent());
    const Place home = start != nullptr ? *start : Place{};
    const Place spot = ahead(me.read<Place>(), attack.team, -1);
    me.send(me.parent(), Step{.column = spot.column, .row = spot.row, .teleport = true, .trespass = true});
    co_await me.wait(6);
    if (const auto* now = me.world().find<Place>(me.parent())) {
      const bool moved = *now != home;
      me.spawn("strike", {.has = {ahead(*now, attack.team), attack}});
      co_await me.wait(attack.delay + 14);
      if (moved) me.send(me.parent(), Step{.column = home.column, .row = home.row, .teleport = true, .insist = true});
    }
    me.die();
  }
};

/// An obstacle. It belongs to no team, so it stops everyone's shots, and it does not last for ever.
struct Crate {
  static constexpr Tick lifetime = 20 * ticks_per_second;

  static Sequence run(Self me) {
    co_await me.wait(lifetime);
    show_effect(me, "effects/smoke", me.read<Position>().vec() + to_chest);
    me.die();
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
