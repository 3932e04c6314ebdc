// Tells objects whom they touch: by mail when it changes, and at all times in their `touching` component.
#pragma once

#include <map>

#include "physics/space/space.hpp"

namespace troupe::physics {

/// A touch between two that are at rest stands until one of them wakes.
class Touches {
 public:
  /// In object order. An empty ref is the world.
  std::span<const Ref> of(Ref object) const;
  /// For one that has woken: its touches must be found again in this tick, or they end.
  void question(Ref object);
  /// `awake` are those whose touches the space has sought, and `changed` those whose components may need mending.
  void report(Space& space, Tables& tables, std::span<const Ref> awake, std::span<const Ref> changed);
  std::uint64_t digest(const Snapshot& world) const;

 private:
  using Objects = std::pair<Ref, Ref>;

  void note(Objects objects, bool touching);
  void update_component(const Space& space, Tables& tables, Ref object) const;

  std::map<Ref, std::vector<Ref>> partners_;
  std::vector<Objects> earlier_;  ///< Those of the last tick's space, and those in question.
};

}  // namespace troupe::physics
