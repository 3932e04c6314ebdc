// What the bot makes of the stage. It sees what a player sees: fighters, panels, warnings and shots.
// Use within the bot's turn.
#pragma once

#include <array>

#include "battle/content/content.hpp"
#include "battle/rules/grid.hpp"

namespace troupe::battle {

/// One look at the stage, through the eyes of a living player.
class Tactics {
 public:
  Tactics(const Snapshot& world, Ref player);

  /// Whether using the chip from there would do some good.
  bool pays_off(const Chip& chip, Place from) const;
  /// Whether a shot from there would reach a foe that is not guarding.
  bool has_clear_shot(Place from) const;
  /// The next panel on the way to the best place for using the chip (which may be null), or the present one.
  Place next_step(const Chip* chip) const;
  bool in_danger() const { return threat(here_) > 0; }

 private:
  static std::size_t index(Place place) { return std::size_t((place.row - 1) * columns + place.column - 1); }
  Int threat(Place place) const { return threats_[index(place)]; }
  void mark(const std::vector<Place>& places, Int weight);
  bool exposed_at(Place place, bool breaks_guard) const;
  Int cost_of(Place place, const Chip* chip) const;

  Snapshot world_;
  Ref player_;
  Fighter fighter_;
  Place here_;
  std::array<Int, columns * rows> threats_{};
};

}  // namespace troupe::battle
