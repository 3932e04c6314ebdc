// Whatever ties one object to another: springs, joints and attachments. Any object may own one, and it may lapse for
// many reasons, so they are all read in every tick and compared with the last tick's.
#pragma once

#include <array>
#include <variant>

#include <troupe/physics/physics.hpp>

namespace troupe::physics {

struct Link {
  /// A joint's impulse in each half step, from which the next one starts.
  using Support = Vec;

  struct Terms {
    std::variant<Spring, Hinge, DistanceJoint, Attachment> what;
    std::array<Ref, 2> ends;    ///< An empty one is the world.
    std::array<Vec, 2> places;  ///< Of the ends that are not physical, whose moves physics would not hear of.

    bool operator==(const Terms&) const = default;
  };

  Ref owner;
  Terms terms;
  Support support;

  template <class T>
  const T* as() const {
    return std::get_if<T>(&terms.what);
  }
};

/// Those that hold now, by type and then by owner.
std::vector<Link> read_links(const Snapshot& world, const std::vector<Attachment>& attachments);

/// Hands each link's support on to the same one in `now`, and returns those that are new, changed or gone.
std::vector<Link> carry_over(const std::vector<Link>& before, std::vector<Link>& now);

}  // namespace troupe::physics
