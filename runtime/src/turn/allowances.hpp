// What all the turns of a tick have in common, of bytes and of steps. Any thread may overdraw.
//
// Turns run at once, so which of them would empty a common allowance is chance. Instead each has an equal share, and
// may overdraw it. If the overdrafts of one kind pass the allowance, that is a flood, and every turn of that kind that
// overdrew crashes, whether it was cut short or had already ended. Turns are cut short only once their crash is
// certain, so the culprits are the same in every run.
#pragma once

#include <array>
#include <atomic>
#include <vector>

#include <troupe/limits.hpp>

#include "base/prefetch.hpp"
#include "records/schema.hpp"

namespace troupe::detail {

enum class Cost : std::uint8_t { bytes, steps };

/// Marks the kinds that have taken the most, one by one, until what the others have taken fits in the limit.
void blame_the_largest(const std::vector<Int>& taken, Int limit, std::vector<bool>& blamed);

class Allowances {
 public:
  void renew(const Schema& schema, const Limits& limits, Int objects);
  Int share(Cost cost) const { return shares_[std::size_t(cost)]; }
  /// A turn that takes more is one of the culprits if its kind floods, and so can be cut short long before its share.
  Int blameless_steps() const { return blameless_steps_; }
  /// What the latest of a turn's steps add to its overdraft. `ran_out` says that they were the last that it may take.
  Int excess_steps(Int taken, Int latest, bool ran_out) const;
  /// Returns false in a flood.
  bool overdraw(const Kind& kind, Cost cost, Int amount);
  /// Once the turns are over: by the kind's number, whether its overdrafts are crashes. Empty if none is.
  std::vector<bool> blamed() const;

 private:
  struct alignas(cache_line) Account {
    std::array<std::atomic<Int>, 2> overdrawn{};
  };

  std::size_t account_of(std::size_t kind) const { return by_kind_ ? kind : 0; }
  /// How near the account is to a flood, from 0 to `full`.
  Int level(const Account& account) const;
  bool all_flood() const;

  static constexpr Int full = 16;

  std::array<Int, 2> limits_{};
  std::array<Int, 2> shares_{};
  Int blameless_steps_ = 0;
  bool by_kind_ = true;
  std::vector<Account> accounts_;
  std::atomic<bool> any_overdrawn_ = false;
  std::atomic<bool> cut_all_short_ = false;
};

}  // namespace troupe::detail
