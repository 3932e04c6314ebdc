// The component that physics moves. Plain values: any thread.
#pragma once

#include <troupe/physics/units.hpp>
#include <troupe/record.hpp>

namespace troupe::physics {

/// A rigid body, whose centre of mass is the object's Position, in metres. Writing the position teleports it.
struct Body {
  Mass mass{1};
  Inertia inertia;           ///< If 0, that of the mass spread evenly over the shapes.
  bool immovable = false;    ///< Nothing pushes it, but it goes on at its own velocity and angular velocity.
  bool fixed_angle = false;  ///< Nothing turns it.
  Velocity velocity;
  Number angle = 0;  ///< Radians, clockwise.
  AngularVelocity angular_velocity;
  Number restitution = 0;  ///< From 0 to 1. Of two that meet, the higher counts.
  Number friction = 0.5;   ///< Of two that meet, the geometric mean counts.

  /// These act for the whole of this tick, or at its start, and are then cleared.
  Force force;
  Torque torque;
  Impulse impulse;
  AngularImpulse angular_impulse;
  bool dropped_force = false;  ///< apply() was given NaN or infinity, which physics will report.

  using record = Record<"body", &Body::mass, &Body::inertia, &Body::immovable, &Body::fixed_angle, &Body::velocity,
                        &Body::angle, &Body::angular_velocity, &Body::restitution, &Body::friction, &Body::force,
                        &Body::torque, &Body::impulse, &Body::angular_impulse, &Body::dropped_force>;

  /// `arm` leads from the centre to where it acts, along the world's axes.
  void apply(Force added, Offset arm = {});
  void apply(Impulse added, Offset arm = {});
  void apply(Torque added);
  void check() const;
};

}  // namespace troupe::physics
