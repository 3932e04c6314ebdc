// Holding a turn to its own limits. allowances.hpp has those that all the turns of a tick have in common.
#pragma once

#include <troupe/value.hpp>

#include "base/fail.hpp"

namespace troupe::detail {

/// Unlike other errors, a script cannot catch this one.
struct LimitError : Error {
  explicit LimitError(const std::string& message) : Error(message, {}) {}
};

[[noreturn, gnu::cold, gnu::noinline]] inline void fail_spending(Int limit, const char* limit_name) {
  throw LimitError(fmt::format("too many {0} in one turn; the limit ({0}) is {1}", limit_name, limit));
}

/// What one turn has done so far.
struct Spent {
  Int sends = 0;
  Int spawns = 0;
  Int commands = 0;
  Int draws = 0;
  Int print_bytes = 0;
  Int steps = 0;
  Int bytes = 0;
};

inline void spend(Int& spent, Int amount, Int limit, const char* limit_name) {
  spent += amount;
  if (spent > limit) fail_spending(limit, limit_name);
}

/// What each output counts towards `tick_bytes`, beside its records and text. These are part of the rules.
namespace price {
inline constexpr Int letter = 32;
inline constexpr Int entry = 160;  ///< A command, a timer, a draw, a sound or a printed line.
inline constexpr Int spawn = 400;
}  // namespace price

}  // namespace troupe::detail
