// How far a scene, or a recording, can raise the limits.
#pragma once

#include <troupe/limits.hpp>

namespace troupe::detail {

/// The most that refs, letters and a turn's numbering of its calls have room for.
inline constexpr Limits highest_limits{.population = 8'000'000,
                                       .sends = 1'000'000,
                                       .spawns = 1'000'000,
                                       .commands = 1'000'000,
                                       .timers = forever,
                                       .draws = forever,
                                       .print_bytes = forever,
                                       .mailbox = forever,
                                       .string_bytes = forever,
                                       .list_items = forever,
                                       .steps = Int{1} << 50,
                                       .memory_bytes = Int{1} << 50,
                                       .tick_bytes = Int{1} << 50,
                                       .tick_steps = Int{1} << 50,
                                       .script_bytes = Int{1} << 50};

}  // namespace troupe::detail
