// Who is awake, and who is at rest.
//
// Whatever changes is awake for that tick. After it, what is fixed goes straight back to rest. Bodies rest by islands:
// when all that are near each other, or linked, have kept still for half a second. An island wakes as a whole, when
// one of its members changes, or something that they touch or are linked to does, or anything solid comes near.
#pragma once

#include "physics/space/resting.hpp"
#include "physics/touches.hpp"

namespace troupe::physics {

class Sleep {
 public:
  /// In object order. It may hold some that have gone, or are no longer physical, until `settle`.
  std::span<const Ref> awake() const { return awake_; }
  const Resting& resting() const { return resting_; }
  /// Of the pairs that are awake, in order.
  std::span<const KeptSupport> supports() const { return supports_; }

  /// Each of these takes effect at `finish_waking`.
  void wake_changed(Ref object, const Touches& touches);
  void wake_ends(const Link& link, const Touches& touches);
  /// Only for a body that is awake or asleep: what is fixed stays as it is.
  void stir(Ref object);
  void stir_all();
  void finish_waking(std::span<const Link> links, Touches& touches);

  /// Lays straight to rest, and returns, those that are fixed and have no resting body near. Whatever is awake will
  /// find them there, so a whole level can be built without entering the space.
  std::vector<Ref> rest_scenery(const Snapshot& world);
  /// After a tick: lays to rest what can be, with no velocity left.
  void settle(Space& space, Tick now, bool bodies_sleep);

  std::uint64_t digest(const Snapshot& world) const;

 private:
  /// Where a body has been keeping still, and for how long.
  struct Vigil {
    Ref object;
    Vec position;
    Number angle = 0;
    Int ticks = 0;
  };

  void wake(Ref object);
  void merge_woken(Touches& touches);
  std::vector<Vigil> keep_vigils(const Space& space) const;
  static std::vector<Index> find_islands(const Space& space, std::span<const Vigil> vigils, bool bodies_sleep);

  std::vector<Ref> awake_;
  std::vector<Vigil> vigils_;  ///< In object order. Waking ends one.
  std::vector<KeptSupport> supports_;
  Resting resting_;
  std::vector<Ref> woken_;
};

}  // namespace troupe::physics
