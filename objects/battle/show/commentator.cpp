// Prints the stage as text now and then, for a terminal with no display. It runs in its own turn.
#include <fmt/format.h>

#include "battle/rules/grid.hpp"
#include "battle/screens/pen.hpp"
#include "battle/show/kinds.hpp"

namespace troupe::battle {
namespace {

struct Commentator {
  static void tick(Self me) {
    const auto* bout = me.world().find<Bout>("battle");
    if (bout == nullptr || bout->phase != "fighting" || bout->ticks % ticks_per_second != 1) return;
    me.print(clock_time(bout->ticks));
    std::string line;
    for (const Place place : every_place()) {
      line += fmt::format("{:^13}{}", describe(me.world(), place), place.column == columns / 2 ? "|" : "");
      if (place.column == columns) me.print(std::exchange(line, ""));
    }
  }

  static std::string describe(const Snapshot& world, Place place) {
    const Panel* panel = panel_at(world, place);
    if (panel == nullptr) return "";
    if (const auto* health = world.find<Health>(panel->occupant)) {
      return fmt::format("{} {}", world.kind(panel->occupant), health->hp);
    }
    std::string mark = panel->terrain == "plain" ? "." : panel->terrain;
    world.each<Attack, Place>([&](Ref, const Attack& attack, Place at) {
      if (at == place) mark = attack.team == "left" ? ">>" : "<<";
    });
    return mark;
  }
};

}  // namespace

void declare_commentator(Catalog& catalog) { catalog.kind<Commentator>("commentator"); }

}  // namespace troupe::battle
