// Asks what lies where, in a snapshot or in a system's tables. Any thread.
#pragma once

#include <optional>
#include <vector>

#include <troupe/physics/shapes.hpp>

namespace troupe::physics {

/// Which shapes a query looks at.
struct QueryFilter {
  std::vector<Int> ignores;  ///< Layers.
  Ref except;                ///< It is left out, with all that is attached to it.
  bool sensors = false;      ///< Whether they count.
};

/// Where a ray first enters a shape.
struct RayHit {
  Ref object;  ///< Empty for the world's own colliders.
  Offset point;
  Vec normal;  ///< Out of the shape.
  Length distance;
};

/// A ray passes out of any shape that it starts in, and through a one-way shape from behind. Both queries throw Error
/// if the world has no physics, or for a figure that is out of range.
///
///     const bool grounded = cast_ray(me.world(), feet, feet + Offset(0, 0.1), {.except = me.ref()}).has_value();
std::optional<RayHit> cast_ray(const Snapshot& world, Offset from, Offset to, const QueryFilter& filter = {});

/// Whose shapes touch this one, in object order. An empty ref comes first if any of the world's own colliders does.
///
///     for (const Ref hit : overlapping(me.world(), CircleShape{2.0_m, centre}.shape())) me.send(hit, Blast{});
std::vector<Ref> overlapping(const Snapshot& world, const Shape& area, const QueryFilter& filter = {});

/// Whether physics has set the object's body aside, to cost nothing until it is disturbed.
bool asleep(const Snapshot& world, Ref object);

}  // namespace troupe::physics
