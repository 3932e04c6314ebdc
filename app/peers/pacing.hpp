// What the reports tell of a link, and the input delay and the pace that follow from it. Plain values: any thread.
#pragma once

#include "peers/packets.hpp"
#include "wire/wire.hpp"

namespace troupe::app {

/// One other machine, as this one measures it.
class Gauge {
 public:
  Timing timing(Time now, Tick present) const;
  void hear(const Timing& timing, Time now, Tick present);

  /// In milliseconds, with the wait for each side's next beat. 0 until it is known.
  double round_trip() const { return round_trip_; }
  /// The ticks that all but the latest of packets take, one way.
  Tick transit() const;
  /// By how many ticks this machine runs ahead of the other.
  double lead() const { return lead_; }
  void held_a_tick() { lead_ -= 1; }

 private:
  std::optional<Timing> last_;
  Time heard_at_{};
  double round_trip_ = 0;
  double jitter_ = 0;
  double lead_ = 0;
};

class Pacing {
 public:
  struct Beat {
    Tick delay;
    bool hold;
  };

  explicit Pacing(std::optional<Tick> fixed_delay) : fixed_delay_(fixed_delay) {}

  /// The gauges are of the other players. `hops` is 2 where guests hear each other by way of the host.
  Beat next(const std::vector<Gauge*>& gauges, int hops, bool in_lockstep);
  Tick delay() const { return delay_; }

 private:
  std::optional<Tick> fixed_delay_;
  Tick delay_ = 0;
  Tick beats_ = 0;
  Tick held_at_ = 0;
};

}  // namespace troupe::app
