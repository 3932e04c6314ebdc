#include "history/history.hpp"

#include <algorithm>

namespace troupe::app {

bool History::wants(Tick tick) const {
  if (tick % gap_ != 0) return false;
  const Moment* known = latest_by(tick);
  return known == nullptr || known->world.tick() < tick;
}

void History::keep(Moment moment) {
  if (!moment.world.obstacle().empty()) return;
  const Int share = moment.world.bytes();
  moments_.insert(first_after(moment.world.tick()), std::move(moment));
  // A newcomer adds no more than its share, so the sum, which is slow, need only be taken near the bound.
  if ((bytes_at_most_ += share) <= most_bytes_) return;
  while ((bytes_at_most_ = bytes()) > most_bytes_) {
    gap_ = std::min(gap_ * 2, forever / 2);
    const bool is_last = moments_.size() == 1;
    std::erase_if(moments_, [&](const Moment& each) { return is_last || each.world.tick() % gap_ != 0; });
  }
}

const Moment* History::latest_by(Tick tick) const {
  const auto after = first_after(tick);
  return after == moments_.begin() ? nullptr : &after[-1];
}

void History::forget_after(Tick tick) { moments_.erase(first_after(tick), moments_.end()); }

Int History::bytes() const {
  Int sum = 0;
  for (const Moment& moment : moments_) sum += moment.world.bytes();
  return sum;
}

std::vector<Moment>::const_iterator History::first_after(Tick tick) const {
  return std::ranges::upper_bound(moments_, tick, {}, [](const Moment& moment) { return moment.world.tick(); });
}

}  // namespace troupe::app
