// Finding objects by where they are. The first turn to ask in a tick builds the index, and all others share it, so a
// world that never asks pays nothing. Any thread.
#pragma once

#include <atomic>
#include <mutex>
#include <vector>

#include <troupe/broad_phase.hpp>
#include <troupe/snapshot.hpp>

namespace troupe::detail {

class SpatialIndex {
 public:
  std::vector<Ref> near(const Snapshot& world, Vec centre, Number radius) const;
  /// To be called, outside the turns, whenever published positions change.
  void forget() { cache_.ready.store(false, std::memory_order_relaxed); }

 private:
  struct Cache {
    void build(const Snapshot& world);

    std::atomic<bool> ready = false;
    std::mutex building;
    std::vector<Ref> objects;  ///< In object order. The tree knows each by its place here.
    std::vector<Bounds> points;
    BroadPhase tree;
  };

  mutable Cache cache_;
};

}  // namespace troupe::detail
