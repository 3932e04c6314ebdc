// What the objects of a battle publish about themselves. Plain values: any thread.
#pragma once

#include <string>
#include <vector>

#include <troupe/record.hpp>

namespace troupe::battle {

/// A spot on the grid: columns 1 to 6 from the left, and rows 1 to 3 from the back.
struct Place {
  Int column = 5;
  Int row = 2;
  using record = Record<"place", &Place::column, &Place::row>;

  bool operator==(const Place&) const = default;
};

/// One of the eighteen panels. It alone decides who stands on it.
struct Panel {
  std::string team;
  std::string terrain = "plain";
  Ref occupant;
  using record = Record<"panel", &Panel::team, &Panel::terrain, &Panel::occupant>;
};

/// Whoever takes up a panel.
struct Fighter {
  std::string team = "right";  ///< "left", "right", or "none" for an obstacle.
  std::string element;
  bool floats = false;  ///< Terrain and holes mean nothing to it.
  bool guarding = false;
  bool winding_up = false;  ///< A chip that lands now is a counter hit.
  bool blinks = false;      ///< It is invulnerable for a while after it flinches.
  bool seated = false;      ///< A panel has let it on.
  using record = Record<"fighter", &Fighter::team, &Fighter::element, &Fighter::floats, &Fighter::guarding,
                        &Fighter::winding_up, &Fighter::blinks, &Fighter::seated>;

  void check() const;
};

struct Health {
  Int hp = 40;
  Int max = 0;  ///< Raised to `hp` at the start.
  using record = Record<"health", &Health::hp, &Health::max>;
};

/// Passing conditions. Each but `barrier` is a count of ticks left.
struct Status {
  Int busy = 0;    ///< Entering, sliding, or recovering from a chip.
  Int acting = 0;  ///< Showing the attack animation.
  Int flinch = 0;
  Int stun = 0;
  Int invulnerable = 0;
  Int shield = 0;   ///< Guarding, thanks to a chip.
  Int barrier = 0;  ///< The damage that a bubble can still take.
  using record = Record<"status", &Status::busy, &Status::acting, &Status::flinch, &Status::stun, &Status::invulnerable,
                        &Status::shield, &Status::barrier>;

  bool reeling() const { return flinch > 0 || stun > 0; }
  bool can_act() const { return busy == 0 && !reeling(); }
};

/// How a fighter is drawn.
struct Look {
  std::string sprite = "cast/drummer";
  Int tint = 0xffffff;
  bool animated = true;  ///< The sprite has the animations idle, windup, attack, hurt and guard.
  using record = Record<"look", &Look::sprite, &Look::tint, &Look::animated>;
};

/// What a shot, a strike or another chip effect does.
struct Attack {
  std::string team = "right";
  Int damage = 10;
  std::string element;
  std::string shape = "one";  ///< The panels that a strike covers, or that a shot bursts over.
  std::string terrain;        ///< What it leaves on the panels that it touches.
  bool flinches = true;
  bool breaks = false;    ///< Goes through a guard.
  bool counters = false;  ///< Can land a counter hit. Chips can.
  Int stun = 0;
  Int push = 0;           ///< Panels.
  Int speed = 8;          ///< Of a shot, in 64ths of a panel a tick.
  bool pierces = false;   ///< The shot flies on after a hit.
  bool grounded = false;  ///< The shot runs along the floor, and stops at a hole.
  Int delay = 0;          ///< Ticks of warning before a strike lands.
  Int lasts = 4;          ///< Ticks for which a strike hurts.
  std::string sprite = "effects/blast";
  std::string thrown;  ///< A sprite that flies to a strike during its delay.
  std::string sound;
  std::string status;    ///< What it inflicts.
  Int status_ticks = 0;  ///< 0 for the status's own.
  Ref report_to;         ///< Hears of each hit that lands.
  static constexpr std::size_t original_fields = 18;
  using record =
      Record<"attack", &Attack::team, &Attack::damage, &Attack::element, &Attack::shape, &Attack::terrain,
             &Attack::flinches, &Attack::breaks, &Attack::counters, &Attack::stun, &Attack::push, &Attack::speed,
             &Attack::pierces, &Attack::grounded, &Attack::delay, &Attack::lasts, &Attack::sprite, &Attack::thrown,
             &Attack::sound, &Attack::status, &Attack::status_ticks, &Attack::report_to>;

  void check() const;
};

/// All of a chip but its effect and its attack. A kind that has this component is a chip, and its own effect.
struct Card {
  std::string title;
  std::string text;
  std::string icon;
  std::string plays_like;  ///< The effect that the bot and the diagram of its reach take it for.
  bool homing = false;     ///< Aimed at the nearest foe, rather than `reach` panels ahead.
  Int reach = 0;
  bool all_rows = false;  ///< One effect in the user's row, and one in each row beside it.
  Int volley = 1;
  Int recovery = 18;
  Int boost = 0;  ///< Added to the damage of the chip that was picked before it.
  /// Cards that, picked in this order, fuse into this chip. A part with no code takes any.
  std::vector<std::string> parts;
  using record = Record<"battle:chip", &Card::title, &Card::text, &Card::icon, &Card::plays_like, &Card::homing,
                        &Card::reach, &Card::all_rows, &Card::volley, &Card::recovery, &Card::boost, &Card::parts>;

  void check() const;
};

/// What a boss's bar shows besides its health.
struct Boss {
  std::string title;
  std::vector<Number> phases;  ///< The shares of its health at which the second phase begins, the third, and so on.
  using record = Record<"battle:boss", &Boss::title, &Boss::phases>;

  void check() const;
};

/// Panels that `team` is about to attack.
struct Danger {
  std::string team = "right";
  std::string shape = "one";
  Int ticks = 30;
  using record = Record<"danger", &Danger::team, &Danger::shape, &Danger::ticks>;

  void check() const;
};

/// A player's chips. A card is a chip's id and a code, such as "cannon A".
struct Deck {
  std::vector<std::string> hand;
  std::vector<std::string> loaded;  ///< Ids of the chips that are ready, the next one first.
  std::vector<Int> bonuses;         ///< Extra damage for each of those.
  using record = Record<"deck", &Deck::hand, &Deck::loaded, &Deck::bonuses>;
};

struct Buster {
  Int charge = 0;  ///< Ticks for which the button has been held.
  using record = Record<"buster", &Buster::charge>;
};

/// A player that has this is told of its own deeds, so that a script can add to them: `battle:trigger` in place of each
/// shot of the buster, `battle:played` for each chip, and `battle:landed` for each of a chip's hits.
struct Arms {
  Int charge_ticks = 90;
  using record = Record<"battle:arms", &Arms::charge_ticks>;
};

/// The state of a battle, and in the end its result.
struct Bout {
  std::string phase = "opening";  ///< Then "choosing", "fighting", "paused" and "over".
  std::string winner;             ///< A team; "none" after a draw or a walk-out.
  Int gauge = 0;
  Int ticks = 0;     ///< Of fighting.
  Int hits = 0;      ///< Taken by the left team's player.
  Int counters = 0;  ///< Landed by that player.
  bool versus = false;
  Int right_hits = 0;  ///< In a versus, as is the next.
  Int right_counters = 0;
  using record = Record<"bout", &Bout::phase, &Bout::winner, &Bout::gauge, &Bout::ticks, &Bout::hits, &Bout::counters,
                        &Bout::versus, &Bout::right_hits, &Bout::right_counters>;
  static constexpr std::size_t original_fields = 6;
};

/// The numbers of config/battle/rules.toml, where each is explained.
struct Rules {
  Int step_ticks = 0;
  Int step_repeat_ticks = 0;
  Int entrance_ticks = 0;
  Int buster_damage = 0;
  Int buster_ticks = 0;
  Int charge_ticks = 0;
  Int charge_factor = 0;
  Int gauge_ticks = 0;
  Int flinch_ticks = 0;
  Int invulnerable_ticks = 0;
  Int counter_stun_ticks = 0;
  Int guard_break_ticks = 0;
  Int broken_ticks = 0;
  Int terrain_ticks = 0;
  Int stolen_ticks = 0;
  Int poison_ticks = 0;
  Int grass_ticks = 0;
  Int lava_damage = 0;
  Int turn_ticks = 0;
  using record =
      Record<"rules", &Rules::step_ticks, &Rules::step_repeat_ticks, &Rules::entrance_ticks, &Rules::buster_damage,
             &Rules::buster_ticks, &Rules::charge_ticks, &Rules::charge_factor, &Rules::gauge_ticks,
             &Rules::flinch_ticks, &Rules::invulnerable_ticks, &Rules::counter_stun_ticks, &Rules::guard_break_ticks,
             &Rules::broken_ticks, &Rules::terrain_ticks, &Rules::stolen_ticks, &Rules::poison_ticks,
             &Rules::grass_ticks, &Rules::lava_damage, &Rules::turn_ticks>;
};

}  // namespace troupe::battle
