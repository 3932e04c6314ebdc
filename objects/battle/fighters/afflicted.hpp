// How a fighter's statuses bend what its other behaviours do, within its own turn.
#pragma once

#include <optional>

#include <troupe/self.hpp>

#include "battle/rules/components.hpp"

namespace troupe::battle {

/// Where I believe the nearest foe to be.
std::optional<Place> seen_foe(Self me);
/// Where I end up if I mean to step so many columns and rows.
Place stride(Self me, Place way);

}  // namespace troupe::battle
