// The rocker, an enemy written in C++: it lines up, rears, and charges down the row. It runs in its own turn.
#include <algorithm>

#include "battle/fighters/afflicted.hpp"
#include "battle/fighters/kinds.hpp"
#include "battle/fighters/walker.hpp"
#include "battle/rules/grid.hpp"

namespace troupe::battle {
namespace {

struct Rocker {
  static constexpr Tick windup_ticks = 40;
  static constexpr Tick stride_ticks = 5;
  Int damage = 20;

  Sequence run(Self me) const {
    for (;;) {
      co_await rest(me, 45);
      const Place home = me.read<Place>();
      const auto foe = seen_foe(me);
      if (!foe) continue;
      if (foe->row != home.row) {
        const Place to = stride(me, {0, std::clamp<Int>(foe->row - home.row, -1, 1)});
        request_step(me, {to.column, to.row});
      } else if (co_await rear(me)) {
        co_await charge(me);
        co_await rest(me, 35);
        request_step(me, {.column = home.column, .row = home.row, .teleport = true, .insist = true});
        co_await rest(me, 50);
      }
    }
  }

  /// Time stands still while it reels.
  static Sequence rest(Self me, Tick ticks) {
    while (ticks > 0) {
      co_await me.wait(1);
      if (me.read<Status>().can_act()) --ticks;
    }
  }

  /// Gives false if a hit cut the wind-up short.
  static Task<bool> rear(Self me) {
    const std::string team = me.read<Fighter>().team;
    const Ref warning =
        me.spawn("warning", {.has = {ahead(me.read<Place>(), team), Danger{team, "row", forever}}, .linked = true});
    me.sound("sounds/warn");
    me.edit<Fighter>().winding_up = true;
    const bool interrupted = co_await me.wait_until([me] { return me.read<Status>().reeling(); }, windup_ticks);
    me.edit<Fighter>().winding_up = false;
    me.kill(warning);
    co_return !interrupted;
  }

  /// Runs until something stops it: a fighter, a hole, a hit, or the end of the stage.
  Sequence charge(Self me) const {
    const Attack ram{
        .team = me.read<Fighter>().team, .damage = damage, .push = 1, .sprite = "effects/dust", .sound = "sounds/wave"};
    for (Place next = me.read<Place>(); next == me.read<Place>() && !me.read<Status>().reeling();) {
      next = ahead(next, ram.team);
      me.spawn("strike", {.has = {next, ram}});
      me.edit<Status>().acting = stride_ticks * 2;
      request_step(me, {.column = next.column, .row = next.row, .trespass = true});
      co_await me.wait(stride_ticks);
    }
  }
};

}  // namespace

void declare_rocker(Catalog& catalog) {
  catalog.kind<Rocker>("rocker").uses("enemy").has(Health{80}, Look{"cast/rocker"}).vars<&Rocker::damage>();
}

}  // namespace troupe::battle
