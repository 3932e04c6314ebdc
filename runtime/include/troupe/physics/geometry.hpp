// Circles, boxes and planes, and where two of them meet. Plain values: any thread.
#pragma once

#include <array>
#include <cstdint>

#include <troupe/broad_phase.hpp>
#include <troupe/trig.hpp>

namespace troupe::physics {

constexpr Number cross(Vec a, Vec b) { return a.x * b.y - a.y * b.x; }
/// A quarter turn clockwise.
constexpr Vec perpendicular(Vec vec) { return {-vec.y, vec.x}; }
/// Where a turn by this angle takes the x axis.
inline Vec direction(Number angle) { return angle == 0 ? Vec{1, angle} : Vec{trig::cos(angle), trig::sin(angle)}; }
/// Turns the vector as far as `axis` is turned from the x axis.
constexpr Vec turned(Vec vec, Vec axis) { return axis * vec.x + perpendicular(axis) * vec.y; }
constexpr Vec turned_back(Vec vec, Vec axis) { return {axis.dot(vec), cross(axis, vec)}; }

/// A plane, a box or a circle, in the one form that contacts are worked out from.
struct Shape {
  enum class Form : std::uint8_t { plane, box, circle };

  Form form = Form::circle;
  Vec at;
  Vec axis{1, 0};  ///< Of length 1: a box's x axis, or a plane's normal.
  Vec half;        ///< Half of a box's sides, or a circle's radius twice.

  /// The shape of a body, as it lies in the world.
  constexpr Shape placed(Vec position, Vec body_axis) const {
    return {form, position + turned(at, body_axis), turned(axis, body_axis), half};
  }
  /// Not for planes.
  Bounds bounds() const {
    const Vec across{std::abs(axis.x), std::abs(axis.y)};
    const Vec reach = form == Form::circle ? half : Vec{across.dot(half), across.dot({half.y, half.x})};
    return {at - reach, at + reach};
  }
};

/// Where two shapes come closest, or overlap most.
struct Manifold {
  struct Point {
    Vec at;  ///< Midway between the two surfaces.
    Number separation = 0;
  };

  Vec normal;             ///< From the first shape to the second.
  Number separation = 0;  ///< Along the normal; below 0 for an overlap.
  /// How far two boxes overlap across the normal. Near 0, only their corners meet.
  Number breadth = std::numeric_limits<Number>::infinity();
  std::size_t count = 0;  ///< 0 only for two planes.
  std::array<Point, 2> points;
};

Manifold collide(const Shape& first, const Shape& second);

}  // namespace troupe::physics
