// Which host runs which slot. It is fixed before the first tick, and never changes the result.
#pragma once

#include <algorithm>
#include <span>

#include "population/ids.hpp"

namespace troupe::detail {

using HostId = std::uint32_t;

class Packing {
 public:
  Packing() = default;
  /// With `objects_per_host` at 0, the choice is made from the size of the opening scene.
  Packing(Slot objects_per_host, Int objects, std::size_t threads) : size_(std::min(objects_per_host, slot_mask)) {
    if (size_ > 0) return;
    // A small scene gets an actor for each object, but what it spawns beyond that is packed.
    if (objects <= small_scene) {
      alone_ = 2 * small_scene;
      narrow_ = 64;
    }
    // Several hosts for each thread even out the load; thousands of objects to a host drown the cost of waking it.
    size_ = static_cast<Slot>(std::clamp<Int>(objects / (Int(threads) * 12), 256, std::max<Int>(2048, objects / 256)));
  }

  HostId host_of(Slot slot) const {
    if (slot < alone_) return slot;
    const HostId share = (slot - alone_) / size_;
    return alone_ + (share < narrow_ ? share : narrow_ + (share - narrow_) / widening);
  }
  Slot first_slot(HostId host) const {
    if (host < alone_) return host;
    const HostId packed = host - alone_;
    return alone_ + (packed < narrow_ ? packed : narrow_ + (packed - narrow_) * widening) * size_;
  }

  /// Visits the host of each slot, but only once for neighbours in the list that have the same.
  template <class Visit>
  void each_host_of(std::span<const Slot> slots, Visit visit) const {
    for (auto slot = slots.begin(); slot != slots.end();) {
      const HostId host = host_of(*slot);
      visit(host);
      slot = std::find_if(slot + 1, slots.end(), [first = first_slot(host), end = first_slot(host + 1)](Slot next) {
        return next - first >= end - first;
      });
    }
  }

  std::size_t hosts_for(std::size_t slots) const { return slots == 0 ? 0 : host_of(Slot(slots - 1)) + 1; }
  Slot objects_per_host() const { return size_; }

 private:
  static constexpr Slot small_scene = 64;
  static constexpr Slot widening = 8;

  Slot alone_ = 0;  ///< This many slots come first, with a host each.
  Slot size_ = 1;
  HostId narrow_ = slot_mask;  ///< The hosts after this many are wider: the scene has grown a crowd, and each has a VM.
};

}  // namespace troupe::detail
