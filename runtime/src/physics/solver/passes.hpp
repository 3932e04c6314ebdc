// Solves an island, by passes in which each contact and joint in turn puts right its own velocities.
//
// That alone is slow to carry a heavy body's weight through a light one, or along a chain: each pass does the same
// small share of what is left. So while an island is unsolved, its passes are steered by conjugate gradients, which
// need about the square root of as many.
#pragma once

#include "physics/solver/islands.hpp"

namespace troupe::physics {

/// One thread's.
class Passes {
 public:
  void solve(const Island& island, Int iterations, Revision revision);

 private:
  struct Trend {
    Impulses change;   ///< In the last pass.
    Impulses heading;  ///< A blend of all the changes so far.
  };
  struct Progress {
    Number energy = 0;  ///< Of the changes.
    Number worst = 0;   ///< The square of the largest change in a velocity.
  };

  Progress measured_pass(const Island& island);
  void steer(const Island& island, Number momentum);

  std::vector<Trend> trends_;
};

}  // namespace troupe::physics
