// Rigid bodies in two dimensions, as a system. Lengths are metres, and y points down.
#pragma once

#include <variant>
#include <vector>

#include <troupe/physics/body.hpp>
#include <troupe/physics/forces.hpp>
#include <troupe/physics/joints.hpp>
#include <troupe/physics/queries.hpp>
#include <troupe/physics/shapes.hpp>
#include <troupe/scene.hpp>

namespace troupe::physics {

/// A fixed shape that belongs to no object.
struct WorldCollider {
  std::variant<PlaneShape, BoxShape, CircleShape> shape;
  Number restitution = 0;
  Number friction = 0.5;
  Int layer = 0;

  void check() const;
};

/// How a world's physics is set up. A scene's [physics] table gives the same.
struct Settings {
  Int rate = 240;      ///< Steps a second, rounded up to whole steps a tick. 60 locks it to one step a tick.
  Int iterations = 4;  ///< Scales the passes that the solver may take. Deep heaps and long chains want more.
  std::vector<WorldCollider> colliders;
  std::vector<ForceKind> forces;  ///< Your own, besides weight, drag, damping and springs.
  bool sleep = true;  ///< Whether bodies that have come to rest are set aside until something disturbs them.

  void check() const;
};

/// Adds the records and the system. Throws Error for bad settings.
///
///     physics::install(catalog, {.colliders = {{PlaneShape{.at = {0, 2}}}}});
///     catalog.kind<Ball>("ball").has(Position{}, Body{.mass = 0.5_kg}, CircleShape{0.1_m}, Weight{});
void install(Catalog& catalog, const Settings& settings = {});

/// The same for scenes, which give the settings in their [physics] table. Their scripts can `require "physics"`.
Package package(std::vector<ForceKind> own_forces = {});

}  // namespace troupe::physics
