// The behaviour that lets another object, such as a chip, pose a fighter and keep it from acting by itself. Whatever a
// director has asked for ends when the director does, so a chip that crashes strands nobody. It runs in the fighter's
// turn.
#include <algorithm>

#include "battle/fighters/kinds.hpp"
#include "battle/fighters/walker.hpp"
#include "battle/rules/grid.hpp"

namespace troupe::battle {
namespace {

struct Directed {
  struct Director {
    Ref ref;
    Direct asked;
    Place home;  ///< Where the fighter stood when the hold began.
  };
  std::vector<Director> directors;

  void on(Self me, const Direct& direct, Ref from) {
    auto director = std::ranges::find(directors, from, &Director::ref);
    if (director == directors.end()) director = directors.insert(director, {from});
    if (!director->asked.held) director->home = me.read<Place>();
    change(me, std::exchange(director->asked, direct), direct);
  }

  void tick(Self me) {
    const auto gone = [&](const Director& director) { return !me.world().alive(director.ref); };
    for (const Director& director : directors) {
      if (gone(director)) {
        release(me, director);
      } else if (director.asked.held) {
        me.edit<Status>().busy = std::max<Int>(me.read<Status>().busy, 1);
      }
    }
    std::erase_if(directors, gone);
  }

  /// Only what differs, so that two directors, or a director and the fighter, do not undo each other.
  static void change(Self me, const Direct& from, const Direct& to) {
    auto& fighter = me.edit<Fighter>();
    if (to.guarding != from.guarding) fighter.guarding = to.guarding;
    if (to.winding_up != from.winding_up) fighter.winding_up = to.winding_up;
    me.edit<Status>().acting = std::max(me.read<Status>().acting, to.acting);
  }

  static void release(Self me, const Director& director) {
    change(me, director.asked, {});
    const Panel* panel = panel_at(me.world(), me.read<Place>());
    if (!director.asked.held || panel == nullptr || panel->team == me.read<Fighter>().team) return;
    request_step(me, {.column = director.home.column, .row = director.home.row, .teleport = true, .insist = true});
  }
};

}  // namespace

void declare_directed(Catalog& catalog) { catalog.kind<Directed>("battle:directed").handles<Direct>(); }

}  // namespace troupe::battle
