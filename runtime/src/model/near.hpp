// Finding objects by where they are. The first turn to ask in a tick builds the index, and all others share it, so a
// world that never asks pays nothing. Any thread.
#pragma once

#include <atomic>
#include <mutex>
#include <vector>

#include <troupe/broad_phase.hpp>
#include <troupe/snapshot.hpp>

namespace troupe::detail {

class Whereabouts {
 public:
  std::vector<Ref> near(const Snapshot& world, Vec centre, Number radius);
  /// To be called, outside the turns, whenever published positions change.
  void forget() { ready_.store(false, std::memory_order_relaxed); }

 private:
  void build(const Snapshot& world);

  std::atomic<bool> ready_ = false;
  std::mutex building_;
  std::vector<Ref> objects_;  ///< In object order. The index knows each by its place here.
  std::vector<Bounds> points_;
  BroadPhase index_;
};

}  // namespace troupe::detail
