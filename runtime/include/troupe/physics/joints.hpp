// Joints hold two points together, or apart. Plain values: any thread.
//
// Their ends are given as a Spring's are. A body that needs more joints than one of each kind gets them from other
// objects, which name it as `object`. If an end has gone, or the joint's owner is paused, it holds nothing.
#pragma once

#include <troupe/physics/units.hpp>
#include <troupe/record.hpp>

namespace troupe::physics {

/// Pins a point of one body to a point of the world or of another object, about which both can turn. The two objects
/// pass through each other.
struct Hinge {
  Ref object;     ///< If empty, the object that has this component.
  Offset at;      ///< From the centre of `object`, turning with it.
  Ref to;         ///< If empty, the world.
  Offset anchor;  ///< As `at`, but on `to`.
  using record = Record<"physics:hinge", &Hinge::object, &Hinge::at, &Hinge::to, &Hinge::anchor>;

  bool operator==(const Hinge&) const = default;
  void check() const;
};

/// Keeps two such points a length apart, as a weightless rod would.
struct DistanceJoint {
  Length length{1};
  bool rope = false;  ///< It lets them come closer.
  Ref object;
  Offset at;
  Ref to;
  Offset anchor;
  using record = Record<"physics:distance", &DistanceJoint::length, &DistanceJoint::rope, &DistanceJoint::object,
                        &DistanceJoint::at, &DistanceJoint::to, &DistanceJoint::anchor>;

  bool operator==(const DistanceJoint&) const = default;
  void check() const;
};

}  // namespace troupe::physics
