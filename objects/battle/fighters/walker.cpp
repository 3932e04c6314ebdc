// The behaviour that gets a fighter from panel to panel. It runs in the fighter's turn.
//
// A fighter leaves its old panel only after the new one has let it on, so for two ticks it is on both. That is why a
// shot that swaps panels with it cannot miss.
#include "battle/fighters/walker.hpp"

#include <algorithm>

#include "battle/fighters/kinds.hpp"
#include "battle/rules/grid.hpp"
#include "battle/stage/look.hpp"

namespace troupe::battle {
namespace {

struct Walker {
  static constexpr Tick slide_ticks = 3;
  static constexpr Vec glide{panel_width / 4.0, panel_height / 4.0};

  static void start(Self me) {
    const Place place = me.read<Place>();
    if (!on_grid(place)) throw Error("a fighter's place is in columns 1 to 6 and rows 1 to 3");
    me.edit<Fighter>().seated = false;
    me.set(position_at(centre_of(place)));
    request_step(me, {.column = place.column, .row = place.row, .teleport = true, .trespass = true, .insist = true});
  }

  static void on(Self me, const Step& step) {
    if (me.read<Fighter>().seated) request_step(me, step);
  }

  static void on(Self me, const Stepped& stepped, Ref panel) {
    if (!me.world().alive(panel)) return;
    const Place from = me.read<Place>();
    const Place to = me.world().read<Place>(panel);
    if (std::exchange(me.edit<Fighter>().seated, true)) {
      me.send(panel_name(from), Leave{});
      if (stepped.teleport) me.sound("sounds/warp");
    }
    me.set(to);
    if (stepped.teleport) {
      show_effect(me, "effects/smoke", centre_of(from) + to_chest);
      me.set(position_at(centre_of(to)));
    } else if (me.world().read<Panel>(panel).terrain == "ice" && !me.read<Fighter>().floats) {
      me.after(slide_ticks, Step{2 * to.column - from.column, 2 * to.row - from.row});
      me.edit<Status>().busy = std::max(me.read<Status>().busy, slide_ticks * 2);
    }
  }

  static void on(Self me, const Blocked& blocked) {
    if (!blocked.insist) return;
    if (const auto free = nearest_free(me.world(), me.read<Place>(), me.read<Fighter>())) {
      request_step(me, {.column = free->column, .row = free->row, .teleport = true, .insist = true});
    } else if (!me.read<Fighter>().seated) {
      me.die();
    }
  }

  /// One panel at a time, so that whatever is in the way stops it.
  static void on(Self me, const Shove& shove) {
    if (shove.panels == 0) return;
    const Int direction = shove.panels > 0 ? 1 : -1;
    const Place place = me.read<Place>();
    on(me, Step{.column = place.column + direction, .row = place.row, .trespass = me.read<Fighter>().team == "none"});
    me.after(slide_ticks, Shove{shove.panels - direction});
  }

  static void tick(Self me) {
    const Vec now = me.read<Position>().vec();
    const Vec left = centre_of(me.read<Place>()) - now;
    if (left == Vec{}) return;
    me.set(position_at(now + Vec{std::clamp(left.x, -glide.x, glide.x), std::clamp(left.y, -glide.y, glide.y)}));
  }
};

}  // namespace

void request_step(Self me, const Step& step) {
  if (const Place to{step.column, step.row}; on_grid(to)) me.send(panel_name(to), step);
}

void declare_walker(Catalog& catalog) {
  catalog.kind<Walker>("walker").has(Place{}, Position{}, Fighter{}, Status{}).handles<Step, Stepped, Blocked, Shove>();
}

}  // namespace troupe::battle
