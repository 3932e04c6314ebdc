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
  Place home;  ///< Where the charge began.

  static Self::Next run(Self me) { return rest(me, 45, me.then(0, &Rocker::line_up)); }

  /// Time stands still while it reels.
  static Self::Next rest(Self me, Tick ticks, const Self::Next& sequel) {
    return ticks > 0 ? me.then(1, count_down, ticks, sequel) : sequel;
  }

  static Self::Next count_down(Self me, Tick ticks, const Self::Next& sequel) {
    return rest(me, me.read<Status>().can_act() ? ticks - 1 : ticks, sequel);
  }

  Self::Next line_up(Self me) {
    home = me.read<Place>();
    const auto foe = seen_foe(me);
    if (!foe) return run(me);
    if (foe->row == home.row) return rear(me);
    const Place to = stride(me, {0, std::clamp<Int>(foe->row - home.row, -1, 1)});
    request_step(me, {to.column, to.row});
    return run(me);
  }

  Self::Next rear(Self me) const {
    const std::string team = me.read<Fighter>().team;
    const Ref warning =
        me.spawn("warning", {.has = {ahead(me.read<Place>(), team), Danger{team, "row", forever}}, .linked = true});
    me.sound("sounds/warn");
    me.edit<Fighter>().winding_up = true;
    return wind_up(me, warning, windup_ticks);
  }

  /// A hit cuts it short.
  Self::Next wind_up(Self me, Ref warning, Tick ticks_left) const {
    const bool interrupted = me.read<Status>().reeling();
    if (!interrupted && ticks_left > 0) return me.then(1, &Rocker::wind_up, warning, ticks_left - 1);
    me.edit<Fighter>().winding_up = false;
    me.kill(warning);
    if (interrupted) return run(me);
    const Attack ram{
        .team = me.read<Fighter>().team, .damage = damage, .push = 1, .sprite = "effects/dust", .sound = "sounds/wave"};
    return charge(me, ram, me.read<Place>());
  }

  /// Runs until something stops it: a fighter, a hole, a hit, or the end of the stage.
  static Self::Next charge(Self me, const Attack& ram, Place expected) {
    if (expected != me.read<Place>() || me.read<Status>().reeling()) return rest(me, 35, me.then(0, &Rocker::go_home));
    const Place next = ahead(expected, ram.team);
    me.spawn("strike", {.has = {next, ram}});
    me.edit<Status>().acting = stride_ticks * 2;
    request_step(me, {.column = next.column, .row = next.row, .trespass = true});
    return me.then(stride_ticks, charge, ram, next);
  }

  Self::Next go_home(Self me) const {
    request_step(me, {.column = home.column, .row = home.row, .teleport = true, .insist = true});
    return rest(me, 50, me.then(0, run));
  }
};

}  // namespace

void declare_rocker(Catalog& catalog) {
  catalog.kind<Rocker>("rocker").uses("enemy").has(Health{80}, Look{"cast/rocker"}).vars<&Rocker::damage>();
}

}  // namespace troupe::battle
