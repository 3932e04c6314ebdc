#include "peers/pacing.hpp"

#include <algorithm>
#include <cmath>

#include "match/match.hpp"

namespace troupe::app {
namespace {

constexpr double longest_round_trip = 3000;
// A delay is felt in every press, and a short rollback is hardly seen. So the delay takes only what a few ticks of
// rollback leave over, and stops at a bound, unless the link would otherwise outrun the longest rollback.
constexpr Tick rollback_unseen = 4;
constexpr Tick longest_pleasant_delay = 4;
constexpr Tick beats_between_holds = 6;
constexpr Tick beats_between_shorter_delays = Tick{2} * ticks_per_second;

std::uint16_t stamp_of(Time time) { return std::max<std::uint16_t>(std::uint16_t(time.count()), 1); }

Tick delay_for(Tick transit, bool in_lockstep) {
  if (in_lockstep) return std::min(transit + 1, Match::longest_delay);
  const Tick pleasant = std::clamp<Tick>(transit - rollback_unseen, 1, longest_pleasant_delay);
  return std::clamp(transit + rollback_unseen - Match::longest_rollback, pleasant, Match::longest_delay);
}

}  // namespace

Timing Gauge::timing(Time now, Tick present) const {
  if (!last_) return {stamp_of(now), 0, present};
  return {stamp_of(now), stamp_of(Time(last_->sent_at) + now - heard_at_), present, last_->present};
}

void Gauge::hear(const Timing& timing, Time now, Tick present) {
  last_ = timing;
  heard_at_ = now;
  const double round_trip = std::uint16_t(stamp_of(now) - timing.echo);
  if (timing.echo == 0 || round_trip > longest_round_trip) return;
  if (round_trip_ == 0) round_trip_ = round_trip;
  // One that was held up by a hiccup must not set the delay for seconds to come.
  const double surprise = std::min(round_trip - round_trip_, round_trip_ + 20);
  jitter_ += (std::abs(surprise) - jitter_) / 32;
  round_trip_ += surprise / 16;

  // Each side seems ahead to itself by the time that a packet takes, so what counts is the difference.
  const Tick seen_here = present - timing.present;
  const Tick seen_there = timing.present - timing.seen_present;
  lead_ += (std::clamp(double(seen_here - seen_there) / 2, -30.0, 30.0) - lead_) / 16;
}

Tick Gauge::transit() const { return Tick(std::ceil((round_trip_ / 2 + 2 * jitter_) * ticks_per_second / 1000)); }

Pacing::Beat Pacing::next(const std::vector<Gauge*>& gauges, int hops, bool in_lockstep) {
  Tick transit = 0;
  double lead = 0;
  for (const Gauge* gauge : gauges) {
    transit = std::max(transit, hops * gauge->transit());
    lead = std::max(lead, gauge->lead());
  }
  const Tick wanted = fixed_delay_.value_or(delay_for(transit, in_lockstep));
  if (wanted > delay_) delay_ = wanted;
  if (++beats_ % beats_between_shorter_delays == 0 && wanted < delay_) delay_ -= (delay_ - wanted + 1) / 2;

  const bool hold = lead > 1.25 && beats_ - held_at_ >= beats_between_holds;
  if (hold) {
    held_at_ = beats_;
    for (Gauge* gauge : gauges) gauge->held_a_tick();
  }
  return {delay_, hold};
}

}  // namespace troupe::app
