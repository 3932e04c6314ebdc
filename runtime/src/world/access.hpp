// The way into a World for the runtime's own recorder, tracer and inspector. Between ticks only.
#pragma once

#include <troupe/world.hpp>

namespace troupe::detail {

struct WorldAccess {
  static State& state(const World& world);
};

}  // namespace troupe::detail
