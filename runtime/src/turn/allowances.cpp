#include "turn/allowances.hpp"

#include <numeric>

namespace troupe::detail {
namespace {

constexpr std::array<Int, 2> least_shares{1024, 10'000};
/// Each kind has an allowance to itself, but all together have no more than this many.
constexpr Int most_allowances = 4;
/// An endless loop counts this many times over, so that a crowd of them is found out sooner than honest work would be.
constexpr Int runaway_weight = 4;

}  // namespace

void blame_the_largest(const std::vector<Int>& taken, Int limit, std::vector<bool>& blamed) {
  for (std::vector<Int> left = taken;;) {
    for (std::size_t kind = 0; kind < left.size(); ++kind) left[kind] = blamed[kind] ? 0 : left[kind];
    if (std::accumulate(left.begin(), left.end(), Int{0}) <= limit) return;
    blamed[std::size_t(std::ranges::max_element(left) - left.begin())] = true;
  }
}

void Allowances::renew(const Schema& schema, const Limits& limits, Int objects) {
  limits_ = {limits.tick_bytes, limits.tick_steps};
  for (const std::size_t cost : {0, 1}) {
    shares_[cost] = std::max(limits_[cost] / std::max<Int>(objects, 1), least_shares[cost]);
  }
  by_kind_ = schema.model().blames_by_kind();
  blameless_steps_ = by_kind_ ? least_shares[std::size_t(Cost::steps)] : share(Cost::steps);
  cut_all_short_ = false;
  const std::size_t kinds = schema.declared().kinds.size();
  if (any_overdrawn_.exchange(false) || accounts_.size() != kinds) accounts_ = std::vector<Account>(kinds);
}

Int Allowances::excess_steps(Int taken, Int latest, bool ran_out) const {
  const Int excess = std::clamp<Int>(taken - share(Cost::steps), 0, latest);
  // One loop by itself is no flood, however high the limit on a turn.
  const Int surcharge = std::min(taken, limits_[std::size_t(Cost::steps)] / full) * (runaway_weight - 1);
  return ran_out && by_kind_ ? excess + surcharge : excess;
}

Int Allowances::level(const Account& account) const {
  Int highest = 0;
  for (const std::size_t cost : {0, 1}) {
    const Int overdrawn = account.overdrawn[cost].load(std::memory_order_relaxed);
    if (overdrawn > limits_[cost]) return full;
    highest = std::max(highest, std::min(overdrawn / (limits_[cost] / full + 1), full - 1));
  }
  return highest;
}

bool Allowances::all_flood() const {
  Int levels = 0;
  for (const Account& account : accounts_) levels += level(account);
  return levels > most_allowances * full;
}

bool Allowances::overdraw(const Kind& kind, Cost cost, Int amount) {
  any_overdrawn_.store(true, std::memory_order_relaxed);
  Account& account = accounts_[account_of(kind.number)];
  const Int before = level(account);
  account.overdrawn[std::size_t(cost)].fetch_add(amount, std::memory_order_relaxed);
  const Int now = level(account);
  if (now > before && all_flood()) cut_all_short_ = true;
  return now < full && !cut_all_short_;
}

std::vector<bool> Allowances::blamed() const {
  if (!any_overdrawn_) return {};
  // A kind that floods by itself was cut short, so its sums are chance. Those of the others are exact.
  std::vector<bool> kinds(accounts_.size(), all_flood());
  for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
    kinds[kind] = kinds[kind] || level(accounts_[account_of(kind)]) == full;
  }
  for (const std::size_t cost : {0, 1}) {
    std::vector<Int> taken(kinds.size());
    std::ranges::transform(accounts_, taken.begin(),
                           [&](const Account& account) { return account.overdrawn[cost].load(); });
    blame_the_largest(taken, limits_[cost], kinds);
  }
  return std::ranges::count(kinds, true) > 0 ? kinds : std::vector<bool>();
}

}  // namespace troupe::detail
