// Holding turns to their limits: each to its own, and all of a tick's to those that they have in common.
//
// Turns run at once, so which of them would empty a common allowance is chance. Instead each has an equal share, and
// may overdraw it. If the overdrafts of a tick together pass the allowance, that is a flood, and every turn that
// overdrew crashes, whether it was cut short or had already ended. Both the sum and the culprits are the same in every
// run.
#pragma once

#include <atomic>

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

/// What all the turns of a tick have in common, of bytes or of steps.
class Allowance {
 public:
  explicit Allowance(Int least_share) : least_share_(least_share) {}

  void renew(Int limit, Int objects) {
    limit_ = limit;
    share_ = std::max(limit / std::max<Int>(objects, 1), least_share_);
    overdrawn_.store(0, std::memory_order_relaxed);
  }
  Int share() const { return share_; }
  void overdraw(Int amount) { overdrawn_.fetch_add(amount, std::memory_order_relaxed); }
  bool flooded() const { return overdrawn_.load(std::memory_order_relaxed) > limit_; }

 private:
  Int least_share_;
  Int limit_ = 0;
  Int share_ = 0;
  alignas(64) std::atomic<Int> overdrawn_ = 0;
};

}  // namespace troupe::detail
