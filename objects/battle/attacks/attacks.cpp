// The two ways to hurt: a shot travels along a row, and a strike lands on panels. Each runs in its own turn.
#include <algorithm>

#include "battle/attacks/kinds.hpp"
#include "battle/rules/grid.hpp"
#include "battle/rules/messages.hpp"
#include "battle/stage/look.hpp"

namespace troupe::battle {
namespace {

/// Hits each fighter once, however long it stays in reach.
class Victims {
 public:
  bool hit(Self me, Place place) {
    const auto& attack = me.read<Attack>();
    const Ref target = target_at(me.world(), place, attack.team);
    if (!target || std::find(struck_.begin(), struck_.end(), target) != struck_.end()) return false;
    struck_.push_back(target);
    me.send(target, Hit{attack.damage, attack.element, attack.flinches, attack.breaks, attack.counters, attack.stun,
                        attack.push * facing(attack.team), attack.status, attack.status_ticks, attack.report_to});
    return true;
  }

 private:
  std::vector<Ref> struck_;
};

void touch(Self me, Place place) {
  const auto& attack = me.read<Attack>();
  if (!attack.terrain.empty() || !attack.element.empty())
    me.send(panel_name(place), Touch{attack.terrain, attack.element});
}

void make_noise(Self me) {
  if (const std::string& sound = me.read<Attack>().sound; !sound.empty()) me.sound(sound);
}

/// Settles which status an attack means while its maker is still known, since a mod's means the mod's own.
struct Inflicting {
  SharedContent content;

  void start(Self me) const {
    if (me.read<Attack>().status.empty()) return;
    std::string& status = me.edit<Attack>().status;
    const Source maker = content->source_of(me.world().kind(me.parent()));
    try {
      status = content->status(status, maker.pack).id;
    } catch (const Error& error) {
      throw Error(error.problems().front().message, maker.where);
    }
  }
};

struct Shot {
  Int progress = 24;  ///< From the centre of the panel that it is over, in the direction of flight.
  Victims victims;

  static void start(Self me) { make_noise(me); }

  /// Looks at the panel that it is over, then at each that it crosses, so that no speed skips a target.
  void tick(Self me) {
    const auto& attack = me.read<Attack>();
    progress += std::clamp<Int>(attack.speed, 1, columns * panel_width);
    bool flying = flies_on(me);
    for (; flying && progress >= panel_width / 2; progress -= panel_width) {
      me.set(ahead(me.read<Place>(), attack.team));
      flying = enters(me) && flies_on(me);
    }
    if (!flying) return me.die();
    const Place place = me.read<Place>();
    me.set(position_at(centre_of(place) + Vec{Number(progress * facing(attack.team)), 0}));
    me.draw(draw::Sprite{.image = attack.sprite,
                         .animation = "play",
                         .at = attack.grounded ? Vec{0, -10} : to_chest,
                         .flip_x = attack.team == "right",
                         .layer = layer::attacks(place.row)});
    // The shadow tells which row a flying shot is in.
    me.draw(draw::Sprite{.image = "effects/speck", .at = to_feet, .layer = layer::marks});
  }

  static bool enters(Self me) {
    const Panel* panel = panel_at(me.world(), me.read<Place>());
    if (panel == nullptr || !me.read<Attack>().grounded) return panel != nullptr;
    touch(me, me.read<Place>());
    return panel->terrain != "broken";
  }

  bool flies_on(Self me) {
    const auto& attack = me.read<Attack>();
    const Place place = me.read<Place>();
    if (!victims.hit(me, place)) return true;
    for (const Place splashed : cover(attack.shape, place, attack.team)) {
      victims.hit(me, splashed);
      if (!attack.grounded) touch(me, splashed);
      if (attack.shape != "one") show_effect(me, "effects/confetti", centre_of(splashed) + to_chest);
    }
    return attack.pierces;
  }
};

struct Strike {
  static constexpr Tick afterglow = 20;
  Victims victims;
  Attack attack;  ///< A copy, since the component goes before the afterglow does.
  Vec target;
  std::vector<Place> places;

  Self::Next run(Self me) {
    attack = me.read<Attack>();
    target = centre_of(me.read<Place>());
    places = cover(attack.shape, me.read<Place>(), attack.team);
    return attack.delay > 0 ? warn(me) : land(me);
  }

  Self::Next warn(Self me) const {
    me.spawn("warning", {.has = {me.read<Place>(), Danger{attack.team, attack.shape, attack.delay}}, .linked = true});
    const auto* thrower = me.world().find<Position>(me.parent());
    if (!attack.thrown.empty()) me.sound("sounds/throw");
    return approach(me, thrower != nullptr ? thrower->vec() + to_chest : Vec{target.x, 0}, 1);
  }

  /// Whatever was thrown arcs over from its thrower.
  Self::Next approach(Self me, Vec from, Tick tick) const {
    const Number flown = Number(tick) / Number(attack.delay);
    const Vec at = from + (target - from) * flown - Vec{0, 300 * flown * (1 - flown)};
    if (!attack.thrown.empty()) {
      me.draw(draw::Sprite{.image = attack.thrown, .animation = "play", .at = at, .layer = layer::effects});
    }
    return tick < attack.delay ? me.then(1, &Strike::approach, from, tick + 1) : me.then(1, &Strike::land);
  }

  Self::Next land(Self me) {
    make_noise(me);
    for (const Place place : places) touch(me, place);
    return linger(me, 0);
  }

  Self::Next linger(Self me, Tick tick) {
    if (tick == std::max(attack.lasts, afterglow)) {
      me.die();
      return {};
    }
    if (tick == attack.lasts) me.remove<Attack>();
    for (const Place place : places) {
      if (tick < attack.lasts) victims.hit(me, place);
      me.draw(draw::Sprite{.image = attack.sprite,
                           .animation = "play",
                           .time = tick,
                           .at = centre_of(place) + Vec{0, -11},
                           .flip_x = attack.team == "right",
                           .layer = layer::attacks(place.row)});
    }
    return me.then(1, &Strike::linger, tick + 1);
  }
};

}  // namespace

void declare_attacks(Catalog& catalog, const SharedContent& content) {
  catalog.kind("battle:inflicting", Inflicting{content}).has(Attack{});
  catalog.kind<Shot>("shot")
      .tags("battle", "shot")
      .uses("battle:inflicting")
      .has(Place{}, Attack{.sprite = "effects/flare"})
      .on_crash(OnCrash::stop);
  catalog.kind<Strike>("strike")
      .tags("battle")
      .uses("battle:inflicting")
      .has(Place{}, Attack{})
      .on_crash(OnCrash::stop);
}

}  // namespace troupe::battle
