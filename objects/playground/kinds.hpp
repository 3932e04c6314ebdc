// What the playground's kinds share.
#pragma once

#include <troupe/physics/physics.hpp>
#include <troupe/troupe.hpp>

namespace troupe::playground {

/// The room runs from 0 to this many metres, both ways.
inline constexpr Number room_side = 2;
inline constexpr Number pixels_per_metre = 160;
inline constexpr Number pixel = 1 / pixels_per_metre;

inline constexpr Int ink = 0x0d1021;
inline constexpr Int chalk = 0xdfe6ff;
inline constexpr Int slate = 0x7f8bb8;
inline constexpr Int amber = 0xffc857;
inline constexpr Int sky = 0x5cc8ff;

enum Layer : Int { wall_layer = -3, spring_layer, halo_layer, toy_layer, hand_layer };

/// To the tag "toy": go back to how the scene began.
struct Tidy {
  using record = Record<"tidy">;
};

/// To the tag "toy": the air now moves like this.
struct Wind {
  physics::Velocity velocity;
  using record = Record<"wind", &Wind::velocity>;
};

/// Where a point of the object lies in the world, or will lie `ahead` seconds from the snapshot.
inline Vec point_of(const Snapshot& world, Ref object, physics::Offset at, Number ahead = 0) {
  const auto* position = world.find<Position>(object);
  const auto* body = world.find<physics::Body>(object);
  const Vec centre = position != nullptr ? position->vec() : Vec();
  if (body == nullptr) return centre + at.value;
  return centre + body->velocity.value * ahead + physics::turned(at.value, physics::direction(body->angle));
}

void declare_toys(Catalog& catalog);
void declare_hand(Catalog& catalog);
void declare_room(Catalog& catalog);

}  // namespace troupe::playground
