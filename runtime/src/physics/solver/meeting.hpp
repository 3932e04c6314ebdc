// Foresees whether two parts will meet within a step. Fast ones are followed along their paths, so that they neither
// pass through what is thin nor strike what they would have missed.
#pragma once

#include <optional>

#include "physics/space/space.hpp"

namespace troupe::physics {

/// Slower impacts do not bounce, or nothing would ever come to rest.
inline constexpr Number slowest_bounce = 0.1;

/// The shapes as they lie at `time` seconds into the step. For slow ones that is 0, and they may still be apart.
struct Meeting {
  Manifold manifold;
  Number time = 0;
  std::array<Vec, 2> centres;
};

std::optional<Meeting> foresee(const Space& space, const Part& first, const Part& second);

/// True if one of the two is solid from only one side, and the other has not landed on that side.
bool passes_one_way(const Space& space, const Pair& pair, const Manifold& manifold);

}  // namespace troupe::physics
