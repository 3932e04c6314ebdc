// Forces are components: a body feels those that its object has, afresh in every step. Plain values: any thread.
#pragma once

#include <troupe/catalog.hpp>
#include <troupe/physics/units.hpp>

namespace troupe::physics {

/// A body in the middle of a tick, as a force sees it.
struct Motion {
  Offset position;
  Velocity velocity;
  Number angle = 0;
  AngularVelocity angular_velocity;
  Mass mass;
  Inertia inertia;
  Time step;
};

/// What a force does to a body.
struct Load {
  Force force;
  Torque torque;
};

/// The pull of gravity. A body without this floats.
struct Weight {
  Acceleration gravity{0, 9.81};
  using record = Record<"weight", &Weight::gravity>;

  Load load(const Motion& body) const { return {body.mass * gravity}; }
};

/// Air drag, which grows with the square of the speed through the air. The defaults suit a ball of 11 cm.
struct Drag {
  Number coefficient = 0.47;
  Area area{0.01};
  Density density{1.225};
  Velocity wind;
  using record = Record<"drag", &Drag::coefficient, &Drag::area, &Drag::density, &Drag::wind>;

  Load load(const Motion& body) const;
  void check() const;
};

/// Resistance in proportion to the velocity, and to the angular velocity.
struct Damping {
  Resistance linear;
  AngularResistance angular;
  using record = Record<"damping", &Damping::linear, &Damping::angular>;

  Load load(const Motion& body) const;
  void check() const;
};

/// Joins a point of one body to a point of the world, or of another object. A body that needs more springs than one
/// gets them from other objects, which name it as `object`. If an end has gone, the spring does nothing.
struct Spring {
  Stiffness stiffness{10};
  Length length;  ///< At rest.
  Resistance damping;
  Ref object;     ///< If empty, the object that has this component.
  Offset at;      ///< From the centre of `object`, turning with it.
  Ref to;         ///< If empty, the world.
  Offset anchor;  ///< As `at`, but on `to`.
  using record = Record<"spring", &Spring::stiffness, &Spring::length, &Spring::damping, &Spring::object, &Spring::at,
                        &Spring::to, &Spring::anchor>;

  bool operator==(const Spring&) const = default;
  void check() const;
};

namespace detail {
struct ForceCalls {
  const RecordType* type;
  void (*declare)(Catalog& catalog);
  const void* (*find)(const Snapshot& world, Ref object);
  Load (*load)(const void* component, const Motion& body);
};
}  // namespace detail

/// A component that is a force. Your own needs only `Load load(const Motion&) const`:
///
///     physics::install(catalog, {.forces = {physics::ForceKind::of<Magnet>()}});
class ForceKind {
 public:
  template <IsRecord T>
  static ForceKind of() {
    return ForceKind({&type_of<T>(),
                      // Errors say that a record with no place was declared by the runtime.
                      [](Catalog& catalog) { catalog.components<T>({}); },
                      [](const Snapshot& world, Ref object) -> const void* { return world.find<T>(object); },
                      [](const void* force, const Motion& body) { return static_cast<const T*>(force)->load(body); }});
  }

 private:
  friend const detail::ForceCalls& calls_of(const ForceKind& kind) { return kind.calls_; }
  explicit ForceKind(const detail::ForceCalls& calls) : calls_(calls) {}

  detail::ForceCalls calls_;
};

}  // namespace troupe::physics
