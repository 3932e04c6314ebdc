// Sparks, popups and warnings: objects that draw for a moment and go. Each runs in its own turn.
#include <algorithm>

#include "battle/rules/grid.hpp"
#include "battle/rules/statuses.hpp"
#include "battle/stage/kinds.hpp"
#include "battle/stage/look.hpp"

namespace troupe::battle {
namespace {

struct Effect {
  std::string sprite = "effects/spark";
  Int ticks = 22;

  void tick(Self me) const {
    me.draw(draw::Sprite{.image = sprite, .animation = "play", .time = me.age() - 1, .layer = layer::effects});
    if (me.age() >= ticks) me.die();
  }
};

struct Popup {
  static constexpr Tick lifetime = 36;
  std::string text;
  Int color = palette::cream;
  Int size = 1;

  void tick(Self me) const {
    const Tick rising = std::max<Tick>(0, 12 - me.age());
    me.draw(draw::Text{.text = text,
                       .at = {0, Number(rising * rising) / 9},
                       .size = size,
                       .align = "center",
                       .color = color,
                       .outline = true,
                       .opacity = std::min(1.0, Number(lifetime - me.age()) / 8),
                       .layer = layer::labels + 1});
    if (me.age() >= lifetime) me.die();
  }
};

/// Marks the panels of its `danger` until the time is up.
struct Warning {
  static void tick(Self me) {
    auto& danger = me.edit<Danger>();
    if (!hidden(me.world(), danger)) show(me, danger);
    if (--danger.ticks <= 0) me.die();
  }

  /// A blinded player gets no warning of the other team's attacks.
  static bool hidden(const Snapshot& world, const Danger& danger) {
    bool blind = false;
    world.each<Statuses, Fighter>([&](Ref ref, const Statuses& statuses, const Fighter& fighter) {
      blind = blind || (statuses.blinded && fighter.team != danger.team && world.has_tag(ref, "player"));
    });
    return blind;
  }

  static void show(Self me, const Danger& danger) {
    for (const Place place : cover(danger.shape, me.read<Place>(), danger.team)) {
      me.draw(draw::Sprite{
          .image = "stage/terrain", .animation = "warning", .at = centre_of(place), .layer = layer::marks});
    }
  }
};

}  // namespace

void show_effect(Self me, std::string sprite, Vec at) {
  me.spawn(Effect{.sprite = std::move(sprite)}, {.has = {position_at(at)}});
}

void show_popup(Self me, std::string text, Vec at, Int color, Int size) {
  me.spawn(Popup{std::move(text), color, size}, {.has = {position_at(at)}});
}

void declare_effects(Catalog& catalog) {
  catalog.kind<Effect>("effect")
      .tags("battle")
      .has(Position{})
      .vars<&Effect::sprite, &Effect::ticks>()
      .on_crash(OnCrash::stop);
  catalog.kind<Popup>("popup").tags("battle").has(Position{}).vars<&Popup::text, &Popup::color, &Popup::size>();
  catalog.kind<Warning>("warning").tags("battle").has(Place{}, Danger{}).on_crash(OnCrash::stop);
}

}  // namespace troupe::battle
