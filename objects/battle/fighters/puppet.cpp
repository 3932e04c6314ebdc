// How a fighter looks: the `puppet` behaviour draws it from its components, and a label of its own shows its health.
// Here too the behaviours are put together as `combatant` and `enemy`. Each object runs in its own turn.
#include <algorithm>

#include "battle/content/cards.hpp"
#include "battle/fighters/kinds.hpp"
#include "battle/rules/grid.hpp"
#include "battle/rules/screens.hpp"
#include "battle/stage/look.hpp"

namespace troupe::battle {
namespace {

/// Reads its parent's health from the snapshot, and rolls toward it.
struct HealthLabel {
  Int shown = -1;

  void tick(Self me) {
    const auto* health = me.world().find<Health>(me.parent());
    if (health == nullptr) return;
    const Int gap = health->hp - shown;
    shown = shown < 0 ? health->hp : shown + gap / 6 + std::clamp<Int>(gap, -1, 1);
    Int color = palette::cream;
    if (shown != health->hp) color = shown > health->hp ? palette::red : palette::green;
    const std::string text = std::to_string(shown);
    const Vec at{0, 9 * Number(labels_in_its_place(me))};
    me.draw(
        draw::Text{.text = text, .at = at, .align = "center", .color = color, .outline = true, .layer = layer::labels});
    const std::string& element = me.world().read<Fighter>(me.parent()).element;
    if (element.empty()) return;
    me.draw(draw::Sprite{.image = "chips/elements",
                         .animation = element,
                         .at = at + Vec{-7 - 3 * Number(text.size()), 3},
                         .layer = layer::labels});
  }

  /// Of those that are older, as when one fighter charges through another.
  static Int labels_in_its_place(Self me) {
    const Vec own = me.read<Position>().vec();
    return std::ranges::count_if(me.world().near(own, 28), [&](Ref other) {
      return other < me.ref() && me.world().kind(other) == me.kind() &&
             std::abs(me.world().read<Position>(other).y - own.y) < 9;
    });
  }
};

struct Puppet {
  static constexpr Tick flash_ticks = 5;
  static constexpr Tick step_ticks = 9;
  SharedContent content;
  std::string pose;
  Tick posed_at = 0;
  Int last_hp = 0;
  Tick flashing = 0;
  std::string_view gesture;  ///< For the chip that was last used, until the attack is over.
  std::string_view next_gesture;
  std::size_t chips_left = 0;

  static void start(Self me) { me.spawn(HealthLabel{}, {.has = {AttachedTo{me.ref(), {0, 7}}}, .linked = true}); }

  void tick(Self me) {
    const auto& fighter = me.read<Fighter>();
    const auto& status = me.read<Status>();
    const Stance stance = content->stance(me.read<Look>().sprite, me.kind());
    if (const auto wanted = refined(me, pose_for(fighter, status), stance); wanted != pose) {
      pose = wanted;
      posed_at = me.age();
    }
    const Int hp = me.read<Health>().hp;
    flashing = hp < std::exchange(last_hp, hp) ? flash_ticks : std::max<Tick>(0, flashing - 1);
    if (!fighter.seated) return;
    draw_body(me, stance);
    const auto adorn = [&](const char* sprite, Vec at, Int on_layer) {
      me.draw(draw::Sprite{.image = sprite, .animation = "play", .at = at, .layer = on_layer});
    };
    const Int front = layer::attacks(me.read<Place>().row);
    adorn("effects/shadow", to_feet, layer::marks);
    if (status.barrier > 0) adorn("effects/barrier", {0, -20}, front);
    const auto* statuses = me.find<Statuses>();
    if (status.stun > 0 && (statuses == nullptr || !statuses->stunned)) adorn("effects/dizzy", {0, -46}, front);
    if (status.shield > 0) {
      me.draw(draw::Sprite{
          .image = "chips/cymbal", .at = to_chest + Vec{20.0 * Number(facing(fighter.team)), 0}, .layer = front});
    }
  }

  static std::string_view pose_for(const Fighter& fighter, const Status& status) {
    if (status.reeling()) return "hurt";
    if (fighter.winding_up) return "windup";
    if (status.acting > 0) return "attack";
    return fighter.guarding || status.shield > 0 ? "guard" : "idle";
  }

  /// A step or a chip's gesture, where the sheet has it.
  std::string_view refined(Self me, std::string_view plain, const Stance& stance) {
    if (stance.poses.none()) return plain;
    if (const auto* deck = me.find<Deck>()) follow_chips(*deck, plain == "attack");
    const bool is_between_panels = me.read<Position>().vec() != centre_of(me.read<Place>());
    const bool steps = plain == "idle" && (is_between_panels || (pose == "step" && me.age() - posed_at < step_ticks));
    const std::string_view finer = steps ? "step" : plain == "attack" ? gesture : "";
    return stance.has(finer) ? finer : plain;
  }

  void follow_chips(const Deck& deck, bool is_attacking) {
    if (deck.loaded.size() < std::exchange(chips_left, deck.loaded.size())) gesture = next_gesture;
    if (!is_attacking) gesture = "";
    if (!deck.loaded.empty()) next_gesture = family_of(content->chip(deck.loaded.front()));
  }

  void draw_body(Self me, const Stance& stance) const {
    const auto& look = me.read<Look>();
    const auto& status = me.read<Status>();
    const auto* statuses = me.find<Statuses>();
    const bool animated = look.animated && !(stance.still && content->revised);
    const bool calm = content->has_tour && !Comfort::in(me.world()).flashes;
    const bool pulse = calm || me.age() % 8 < 4;
    const Number glint = pose == "windup" && pulse ? 0.35 : 0;
    me.draw(draw::Sprite{.image = look.sprite,
                         .animation = animated ? pose : "",
                         .time = me.age() - posed_at,
                         .at = to_feet + stance.lift + Vec{status.flinch > 12 && me.age() % 4 < 2 ? 2.0 : 0.0, 0},
                         .flip_x = me.read<Fighter>().team == "right",
                         .tint = statuses != nullptr && statuses->tint != draw::white ? statuses->tint : look.tint,
                         .flash = std::max(glint, calm ? 0 : Number(flashing) / flash_ticks),
                         .opacity = status.invulnerable > 0 && pulse ? 0.4 : 1,
                         .layer = layer::fighters(me.read<Place>().row)});
  }
};

struct Combatant {};
struct Enemy {};

}  // namespace

void declare_puppet(Catalog& catalog, const SharedContent& content) {
  catalog.kind<HealthLabel>("health_label").tags("battle").has(Position{});
  declare_reader<Puppet>(catalog, "puppet", {content}).has(Look{});
  catalog.kind<Combatant>("combatant").tags("battle").uses("walker", "defended", "battle:directed", "puppet");
  catalog.kind<Enemy>("enemy").tags("enemy").uses("combatant");
}

}  // namespace troupe::battle
