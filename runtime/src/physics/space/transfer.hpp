// Moves bodies and shapes from the tables into the space, and back.
#pragma once

#include "physics/space/space.hpp"
#include "physics/space/warnings.hpp"

namespace troupe::physics {

/// A list of components.
template <class... Components>
struct AnyOf {
  static std::vector<const RecordType*> types() { return {&type_of<Components>()...}; }
  static bool any_on(const Snapshot& world, Ref object) { return ((world.find<Components>(object) != nullptr) || ...); }
};

/// What makes an object physical. Whoever has lost all its shapes must still be told that it touches nothing.
using Physical = AnyOf<Body, Touching, CircleShape, BoxShape, PlaneShape, CompositeShape, PolygonShape>;

/// Fills the rigids and parts, from the world's colliders and from those of the objects that are physical.
void read_shapes(Space& space, const Snapshot& world, std::span<const WorldCollider> colliders,
                 std::span<const Ref> objects);
/// Then this adds all that moves them. The space points into the links and the tables until the end of the tick.
void read_motion(Space& space, Tables& tables, std::span<Link> links, Warnings& warnings);
void write_space(const Space& space, Tables& tables, Warnings& warnings);

}  // namespace troupe::physics
