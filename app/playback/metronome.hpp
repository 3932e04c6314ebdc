// Says when each tick, or each frame, is due. A plain value: any thread.
#pragma once

#include <algorithm>
#include <chrono>

namespace troupe::app {

using Clock = std::chrono::steady_clock;

/// Beats are evenly spaced however long the work between them takes, so that lateness does not add up.
class Metronome {
 public:
  /// After a stall, at most `catch_up` missed beats are made up, and the rest of the lost time is let go.
  Metronome(Clock::time_point start, Clock::duration period, int catch_up)
      : due_(start), period_(period), catch_up_(catch_up) {}

  /// When the next beat is due, which may be in the past.
  Clock::time_point next(Clock::time_point now) { return due_ = std::max(due_ + period_, now - period_ * catch_up_); }

  void set_period(Clock::duration period) { period_ = period; }
  Clock::duration period() const { return period_; }
  void put_off(Clock::duration delay) { due_ += delay; }

 private:
  Clock::time_point due_;
  Clock::duration period_;
  int catch_up_;
};

}  // namespace troupe::app
