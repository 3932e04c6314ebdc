// Goes back after every tick, plays the last few again, and compares. The world's thread only.
#pragma once

#include <deque>

#include "checkpoint/checkpoint.hpp"

namespace troupe::detail {

class SyncTest {
 public:
  /// With a depth of 0 it only plays.
  explicit SyncTest(Tick depth) : depth_(depth) {}

  /// Plays a tick, and leaves the world as that first play of it did. Throws Error if the world cannot go back.
  void play_tick(State& state, Executor& executor);

  World::SyncReport report;

 private:
  struct Played {
    std::vector<std::pair<Ref, AnyRecord>> input;
    std::shared_ptr<const Checkpoint> outcome;
    std::uint64_t digest = 0;
  };

  bool follows_on(const State& state) const;
  void play_again(State& state, Executor& executor);

  Tick depth_;
  Int restores_ = 0;
  std::deque<Played> recent_;  ///< Of the first, only the outcome counts.
};

}  // namespace troupe::detail
