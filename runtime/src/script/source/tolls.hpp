// Where a script counts its own steps. Plain values: any thread.
//
// Lua's count hook would slow every instruction. But a script can only go on for long by calling a function, going
// round a loop or jumping back, so those are the places that pay, and long branches too: a step for every two tokens
// that could run before the next such place. Each gets a statement like this, on the line that it already has:
//
//     left = left - 7 if left < 0 then left = refill(left) end
#pragma once

#include <string_view>
#include <vector>

namespace troupe::detail::script {

struct Toll {
  std::size_t steps() const { return (tokens + 1) / 2; }

  const char* place = nullptr;
  std::size_t tokens = 0;
};

/// In the order of their places. The source must parse.
std::vector<Toll> tolls_of(std::string_view source);

}  // namespace troupe::detail::script
