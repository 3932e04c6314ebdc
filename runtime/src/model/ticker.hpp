// The seam between the model and whatever drives it: CAF actors, or plain threads.
#pragma once

#include <functional>
#include <memory>
#include <span>

#include "model/packing.hpp"

namespace troupe::detail {

/// One tick is begin_tick, then run_host for each host that it names (on any threads, in any order), then commit.
class Ticker {
 public:
  virtual ~Ticker() = default;
  /// Returns the hosts that have something to do.
  virtual std::span<const HostId> begin_tick() = 0;
  virtual void run_host(HostId host) = 0;
  virtual void commit() = 0;
};

class Driver {
 public:
  virtual ~Driver() = default;
  /// Plays a tick, and more while `go_on` says so. Whatever the ticker or `go_on` throws comes out here.
  virtual void play(const std::function<bool()>& go_on) = 0;
};

struct State;

std::unique_ptr<Ticker> make_ticker(State& state);
std::unique_ptr<Driver> make_thread_driver(Ticker& ticker, int threads);

}  // namespace troupe::detail
