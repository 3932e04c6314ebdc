// What the objects of a battle say to each other. Plain values: any thread.
#pragma once

#include <string>
#include <vector>

#include <troupe/record.hpp>

namespace troupe::battle {

/// To a fighter: go there. It passes the request on to the panel, which answers `stepped` or `blocked`.
struct Step {
  Int column = 0;
  Int row = 0;
  bool teleport = false;
  bool trespass = false;  ///< Even onto the other team's panel.
  bool insist = false;    ///< If blocked, take the nearest free panel of the own team.
  using record = Record<"step", &Step::column, &Step::row, &Step::teleport, &Step::trespass, &Step::insist>;
};

struct Stepped {
  bool teleport = false;
  using record = Record<"stepped", &Stepped::teleport>;
};

struct Blocked {
  bool insist = false;
  using record = Record<"blocked", &Blocked::insist>;
};

/// To a fighter: be pushed this many panels to the right, or if negative to the left.
struct Shove {
  Int panels = 1;
  using record = Record<"shove", &Shove::panels>;
};

/// To a panel, from its occupant.
struct Leave {
  using record = Record<"leave">;
};

/// To a panel: an attack has touched it, and may change its terrain.
struct Touch {
  std::string terrain;
  std::string element;
  using record = Record<"touch", &Touch::terrain, &Touch::element>;
};

/// To a panel: change sides for a while.
struct Claim {
  std::string team;
  using record = Record<"claim", &Claim::team>;
};

inline constexpr Int most_damage = 1'000'000;

/// To a fighter.
struct Hit {
  Int damage = 10;
  std::string element;
  bool flinches = true;
  bool breaks = false;
  bool counters = false;
  Int stun = 0;
  Int push = 0;  ///< Panels to the right, or if negative to the left.
  std::string status;
  Int status_ticks = 0;
  Ref report_to;
  static constexpr std::size_t original_fields = 7;
  using record = Record<"hit", &Hit::damage, &Hit::element, &Hit::flinches, &Hit::breaks, &Hit::counters, &Hit::stun,
                        &Hit::push, &Hit::status, &Hit::status_ticks, &Hit::report_to>;

  void check() const;
};

/// From a fighter to a hit's `report_to`, if no defence stopped the hit.
struct Landed {
  Ref attack;      ///< What sent the hit.
  Int damage = 0;  ///< The health that it took.
  bool countered = false;
  bool felled = false;
  Int column = 0;
  Int row = 0;
  std::string element;
  using record = Record<"battle:landed", &Landed::attack, &Landed::damage, &Landed::countered, &Landed::felled,
                        &Landed::column, &Landed::row, &Landed::element>;
};

/// From a player with `battle:arms` to itself, as is the next.
struct Trigger {
  bool charged = false;
  using record = Record<"battle:trigger", &Trigger::charged>;
};

struct Played {
  std::string chip;
  using record = Record<"battle:played", &Played::chip>;
};

/// To a fighter, from an object that acts for it: be like this until I say otherwise, or am gone.
struct Direct {
  bool held = false;  ///< It does nothing of its own accord.
  bool guarding = false;
  bool winding_up = false;
  Int acting = 0;  ///< Ticks of the attack animation, from now.
  using record = Record<"battle:direct", &Direct::held, &Direct::guarding, &Direct::winding_up, &Direct::acting>;
};

/// To a fighter: gain health, or with a negative amount lose it whatever the defences.
struct Heal {
  Int amount = 10;
  using record = Record<"heal", &Heal::amount>;
};

/// To a fighter: take on a barrier of this strength, or a guard for this many ticks.
struct Protect {
  Int barrier = 0;
  Int shield = 0;
  using record = Record<"protect", &Protect::barrier, &Protect::shield>;
};

/// From a fighter to the tag "audience": what came of a hit.
struct Impact {
  Int damage = 0;
  bool guarded = false;
  bool countered = false;
  using record = Record<"impact", &Impact::damage, &Impact::guarded, &Impact::countered>;
};

/// To "prompter", which answers `your_turn` to one member of a group at a time.
struct WantTurn {
  std::string group;
  using record = Record<"want_turn", &WantTurn::group>;
};

struct YourTurn {
  using record = Record<"your_turn">;
};

struct EndTurn {
  using record = Record<"end_turn">;
};

/// To a player: load these cards of the hand, counted from 0.
struct Load {
  std::vector<Int> slots;
  using record = Record<"load", &Load::slots>;
};

/// To a battle: fill the gauge by so many ticks.
struct Hasten {
  Int ticks = 60;
  using record = Record<"battle:hasten", &Hasten::ticks>;
};

/// To a battle: strike the set and go.
struct Dismiss {
  using record = Record<"dismiss">;
};

}  // namespace troupe::battle
