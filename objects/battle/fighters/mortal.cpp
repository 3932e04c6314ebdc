// What a hit does to a fighter. `defended` sees it first, and stops or scales it; then the fighter's statuses have
// their say; and `mortal` suffers it. They run in the fighter's turn.
#include <algorithm>

#include "battle/fighters/kinds.hpp"
#include "battle/rules/grid.hpp"
#include "battle/rules/messages.hpp"
#include "battle/rules/scoring.hpp"
#include "battle/stage/look.hpp"

namespace troupe::battle {
namespace {

constexpr Vec to_numbers{0, -58};
constexpr Vec to_remarks{0, -70};

Vec spot(Self me, Vec offset) { return centre_of(me.read<Place>()) + offset; }

struct Defended {
  Rules rules;

  bool on(Self me, Hit& hit) const {
    hit.damage = std::clamp<Int>(hit.damage, 0, most_damage);
    if (me.read<Status>().invulnerable > 0 || guards(me, hit) || absorbs(me, hit)) return true;
    const auto& fighter = me.read<Fighter>();
    const Panel* panel = fighter.floats ? nullptr : panel_at(me.world(), me.read<Place>());
    const Int scaled = scaled_damage(hit.damage, hit.element, fighter.element, panel != nullptr ? panel->terrain : "");
    if (scaled > hit.damage) show_popup(me, "WEAK!", spot(me, to_remarks), palette::gold);
    hit.damage = scaled;
    return false;
  }

  static void on(Self me, const Protect& protect) {
    auto& status = me.edit<Status>();
    status.barrier = std::max(status.barrier, protect.barrier);
    status.shield = std::max(status.shield, protect.shield);
  }

  bool guards(Self me, Hit& hit) const {
    const auto& status = me.read<Status>();
    if (status.stun > 0 || (!me.read<Fighter>().guarding && status.shield == 0)) return false;
    if (hit.breaks) {
      hit.stun = std::max(hit.stun, rules.guard_break_ticks);
      me.edit<Status>().shield = 0;
      show_popup(me, "BREAK!", spot(me, to_remarks), palette::gold);
      return false;
    }
    show_effect(me, "effects/clink", spot(me, to_chest));
    me.sound("sounds/clink");
    me.broadcast("audience", Impact{.guarded = true});
    return true;
  }

  /// A barrier takes the whole of the hit that bursts it.
  static bool absorbs(Self me, const Hit& hit) {
    if (me.read<Status>().barrier <= 0) return false;
    const Int left = me.edit<Status>().barrier = std::max<Int>(0, me.read<Status>().barrier - hit.damage);
    show_effect(me, left > 0 ? "effects/clink" : "effects/splash", spot(me, to_chest));
    me.sound("sounds/pop");
    return true;
  }
};

struct Mortal {
  Rules rules;

  void start(Self me) const {
    auto& health = me.edit<Health>();
    health.max = std::max(health.max, health.hp);
    me.edit<Status>().busy = rules.entrance_ticks;
    // A successor after a crash starts its sequence over, so it must not stay in the old one's stance.
    me.edit<Fighter>().winding_up = false;
  }

  void on(Self me, const Hit& hit, Ref from) const {
    const bool countered = hit.counters && hit.damage > 0 && me.read<Fighter>().winding_up;
    reel(me, hit, countered);
    if (hit.report_to) report(me, hit, from, countered);
    if (hit.push != 0) me.send(me.ref(), Shove{std::clamp(hit.push, -columns, columns)});
    if (hit.damage == 0) return;
    const bool player = me.read<Fighter>().blinks;
    const Vec scatter{Number(me.random().between(-8, 8)), Number(me.random().between(-5, 5))};
    show_effect(me, "effects/spark", spot(me, to_chest + scatter));
    show_popup(me, std::to_string(hit.damage), spot(me, to_numbers + scatter), player ? palette::red : palette::cream,
               hit.damage >= 10 ? 2 : 1);
    me.sound(player && hit.flinches ? "sounds/hurt" : "sounds/hit");
    me.broadcast("audience", Impact{.damage = hit.damage, .countered = countered});
    change_health(me, -hit.damage);
  }

  static void on(Self me, const Heal& heal) {
    const Int gained = change_health(me, std::clamp(heal.amount, -most_damage, most_damage));
    if (heal.amount <= 1) return;
    show_effect(me, "effects/sparkles", spot(me, to_chest));
    show_popup(me, "+" + std::to_string(gained), spot(me, to_numbers), palette::green, 2);
    me.sound("sounds/heal");
  }

  static void tick(Self me) {
    auto& status = me.edit<Status>();
    for (Int* ticks :
         {&status.busy, &status.acting, &status.flinch, &status.stun, &status.invulnerable, &status.shield}) {
      *ticks = std::max<Int>(0, *ticks - 1);
    }
  }

  static void report(Self me, const Hit& hit, Ref attack, bool countered) {
    const Int hp = me.read<Health>().hp;
    const Place place = me.read<Place>();
    me.send(hit.report_to, Landed{attack, std::min(hit.damage, hp), countered, hit.damage >= hp, place.column,
                                  place.row, hit.element});
  }

  void reel(Self me, const Hit& hit, bool countered) const {
    auto& status = me.edit<Status>();
    status.stun = std::max({status.stun, hit.stun, countered ? rules.counter_stun_ticks : 0});
    if (hit.flinches) status.flinch = rules.flinch_ticks;
    // A stunning hit grants no mercy: it is there to be followed up.
    if (hit.flinches && hit.stun == 0 && me.read<Fighter>().blinks) {
      status.invulnerable = rules.invulnerable_ticks;
      status.stun = 0;
    }
    if (!countered) return;
    me.edit<Fighter>().winding_up = false;
    show_popup(me, "COUNTER!", spot(me, to_remarks + Vec{0, -10}), palette::aqua);
    me.sound("sounds/counter");
  }

  static Int change_health(Self me, Int change) {
    auto& health = me.edit<Health>();
    const Int before =
        std::exchange(health.hp, std::clamp<Int>(health.hp + change, 0, std::max(health.max, health.hp)));
    if (health.hp == 0) {
      for (const Vec offset : {Vec{-10, -8}, Vec{10, -26}}) show_effect(me, "effects/blast", spot(me, offset));
      show_effect(me, "effects/confetti", spot(me, {0, -34}));
      me.sound("sounds/blast");
      me.die();
    }
    return health.hp - before;
  }
};

}  // namespace

void declare_mortal(Catalog& catalog, const Rules& rules) {
  catalog.messages<Landed>();
  catalog.kind("mortal", Mortal{rules}).has(Place{}, Fighter{}, Health{}, Status{}).handles<Hit, Heal>();
  catalog.kind("defended", Defended{rules}).uses("battle:afflicted").handles<Hit, Protect>();
}

}  // namespace troupe::battle
