// One timed run of a workload, or of a user's scene, at one size. Use it from one thread at a time.
#pragma once

#include <troupe/stopwatch.hpp>

#include "console/console.hpp"
#include "session/session.hpp"
#include "trials/measurements.hpp"

namespace troupe::app {

class Trial {
 public:
  /// Throws Error if the options name no workload and no good scene, or an output that cannot be written.
  Trial(const Options& options, const Library& library);
  Trial(const Trial&) = delete;
  Trial& operator=(const Trial&) = delete;

  Session& session() { return session_; }
  /// The size that was asked for, or else the number of objects at the start.
  Int objects() const { return objects_; }
  /// Both are of the ticks so far.
  Spread tick_times() const { return Spread::of(tick_times_); }
  Measurements measure();

 private:
  Scene load(const Library& library);
  void note_tick();

  Options options_;
  std::unique_ptr<stress::Workload> workload_;  ///< Null for a scene.
  Session session_;
  Stopwatch stopwatch_;
  Int objects_ = 0;
  std::vector<double> tick_times_;
  ProgressPace pace_;
};

}  // namespace troupe::app
