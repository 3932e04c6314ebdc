// How a fighter's behaviours move it, within its own turn.
#pragma once

#include <troupe/self.hpp>

#include "battle/rules/messages.hpp"

namespace troupe::battle {

/// Asks the panel to let me on. If it does, my `place` changes two ticks from now.
void request_step(Self me, const Step& step);

}  // namespace troupe::battle
