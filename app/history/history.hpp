// The moments of a run that it can go back to, in bounded memory. Use it from one thread at a time.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include <troupe/recording.hpp>

namespace troupe::app {

/// A world between two ticks, and all around it that must go back with it.
struct Moment {
  World::Checkpoint world;
  std::shared_ptr<const Scene> scene;
  std::optional<Replay::Mark> replay;
  std::optional<Recorder::Mark> recording;
};

/// It keeps a moment for each second. Whenever they outgrow the bound, every other one goes and the gaps double.
class History {
 public:
  static constexpr Int usual_bound = 224 << 20;  ///< With the allocator's slack, under 256 MiB.

  explicit History(Int most_bytes = usual_bound) : most_bytes_(most_bytes) {}

  bool wants(Tick tick) const;
  /// One whose world has an obstacle is passed over.
  void keep(Moment moment);
  /// The last at or before the tick, or null.
  const Moment* latest_by(Tick tick) const;
  void forget_after(Tick tick);
  Int bytes() const;

 private:
  std::vector<Moment>::const_iterator first_after(Tick tick) const;

  Int most_bytes_;
  Tick gap_ = ticks_per_second;
  Int bytes_at_most_ = 0;
  std::vector<Moment> moments_;
};

}  // namespace troupe::app
