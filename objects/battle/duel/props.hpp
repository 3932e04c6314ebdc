// The small objects that fighters spawn. Each runs in its own turns.
#pragma once

#include <algorithm>

#include "arena.hpp"

namespace troupe::duel {

/// Plays an animation once.
struct Effect {
  std::string animation;

  void tick(Self me) const {
    me.draw(draw::Sprite{.image = "effects", .animation = animation, .layer = layer::effects});
    if (me.age() == 18) me.die();
  }
};

/// Flies along a row until it meets its target.
struct Bolt {
  std::string image;
  std::string target;
  Int row = 0;
  Number speed = 0;
  Int damage = 1;

  void tick(Self me) const {
    Number& x = me.edit<Position>().x;
    const Int from = column_at(x);
    const Int to = column_at(x += speed);
    // Both panels count, so that a fighter cannot step through a bolt as it crosses between them.
    const auto* panel = me.world().find<Panel>(target);
    if (panel != nullptr && panel->row == row && (panel->column == from || panel->column == to)) {
      me.send(target, Shot{.damage = damage});
      me.die();
    }
    if (to < -1 || to > columns) me.die();
    me.draw(draw::Sprite{.image = "shadow", .scale = 0.5, .layer = layer::ground});
    me.draw(draw::Sprite{.image = image, .animation = "fly", .flip_x = speed < 0, .layer = layer::back_row + row});
  }
};

/// Shows its parent's health. Nobody tells it of a change: it reads the snapshot.
struct HealthLabel {
  Int shown = -1;

  void tick(Self me) {
    const auto* health = me.world().find<Health>(me.parent());
    if (health == nullptr) return;
    shown = std::max(shown - 1, health->hp);
    me.draw(draw::Text{.text = std::to_string(shown),
                       .align = "center",
                       .color = shown > health->hp ? 0xff8a70 : draw::white,
                       .outline = true,
                       .layer = layer::labels});
  }
};

}  // namespace troupe::duel
