// What the duel's objects say to each other and show of themselves, and the ground that they stand on. Plain values.
#pragma once

#include <string>

#include <troupe/troupe.hpp>

namespace troupe::duel {

/// Where a fighter stands. Columns 0 to 2 are the left half, and 3 to 5 the right.
struct Panel {
  Int column = 0;
  Int row = 0;
  using record = Record<"panel", &Panel::column, &Panel::row>;
};

struct Health {
  Int hp = 1;
  using record = Record<"health", &Health::hp>;
};

/// What a fighter is seen to be doing: the name of an animation, and the tick in which it began.
struct Pose {
  std::string name = "idle";
  Tick since = 0;
  using record = Record<"pose", &Pose::name, &Pose::since>;
};

/// Hurts a fighter.
struct Shot {
  Int damage = 1;
  using record = Record<"shot", &Shot::damage>;
};

/// Puts a fighter on another panel of its own half at once.
struct Teleport {
  Int column = 0;
  Int row = 0;
  using record = Record<"teleport", &Teleport::column, &Teleport::row>;
};

inline constexpr Int half_columns = 3;
inline constexpr Int columns = 2 * half_columns;
inline constexpr Int rows = 3;

// As assets/source/duel.py paints them.
inline constexpr Vec arena_corner{16, 84};
inline constexpr Vec panel_size{48, 24};

/// 1 on the left half, whose fighters face right, and -1 on the right half.
constexpr Int facing(Panel panel) { return panel.column < half_columns ? 1 : -1; }

constexpr bool can_reach(Panel from, Panel to) {
  return to.column >= 0 && to.column < columns && to.row >= 0 && to.row < rows && facing(to) == facing(from);
}

constexpr Position centre_of(Panel panel) {
  return {arena_corner.x + (Number(panel.column) + 0.5) * panel_size.x,
          arena_corner.y + (Number(panel.row) + 0.5) * panel_size.y};
}

inline Int column_at(Number x) { return Int(std::floor((x - arena_corner.x) / panel_size.x)); }

namespace layer {
inline constexpr Int ground = 1;
inline constexpr Int back_row = 2;  ///< Each nearer row is one higher.
inline constexpr Int effects = back_row + rows;
inline constexpr Int labels = effects + 1;
inline constexpr Int banner = labels + 1;
}  // namespace layer

}  // namespace troupe::duel
