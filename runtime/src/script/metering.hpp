// Makes a script count its own steps. Plain values: any thread.
//
// Lua's count hook would slow every instruction. But a script can only go on for long by calling a function, going
// round a loop or jumping back, so those are the places that pay, and long branches too: a step for every two tokens
// that could run before the next such place. Each gets a statement like this, on the line that it already has:
//
//     left = left - 7 if left < 0 then left = refill(left) end
#pragma once

#include <string>
#include <string_view>

namespace troupe::detail::script {

/// A chunk that returns the source as a function of its environment, whose two upvalues are `left` and `refill`, under
/// names that the source does not use. The source must parse alone.
std::string metered_chunk(std::string_view source);

}  // namespace troupe::detail::script
