// Drives ticks with CAF. This folder is the only one that includes it.
#pragma once

#include "model/ticker.hpp"

namespace troupe::detail {

std::unique_ptr<Driver> make_actor_driver(Ticker& ticker, int threads);

}  // namespace troupe::detail
