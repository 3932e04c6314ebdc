#include <troupe/physics/geometry.hpp>

namespace troupe::physics {
namespace {

using Form = Shape::Form;

/// One side of a box or a plane: the points p with normal.dot(p - centre) == 0, up to `half` either way.
struct Face {
  Vec centre;
  Vec normal;
  Number half;
};

/// The side of the box that looks most nearly that way.
Face face_towards(const Shape& box, Vec way) {
  const Vec local = turned_back(way, box.axis);
  const bool sideways = std::abs(local.x) > std::abs(local.y);
  const Vec normal =
      sideways ? box.axis * std::copysign(1.0, local.x) : perpendicular(box.axis) * std::copysign(1.0, local.y);
  return {box.at + normal * (sideways ? box.half.x : box.half.y), normal, sideways ? box.half.y : box.half.x};
}

Manifold against_circle(Vec normal, Number distance_to_centre, const Shape& circle) {
  const Number separation = distance_to_centre - circle.half.x;
  const Vec middle = circle.at - normal * (circle.half.x + separation / 2);
  return {.normal = normal, .separation = separation, .count = 1, .points = {{{middle, separation}}}};
}

Manifold circle_and_circle(const Shape& first, const Shape& second) {
  const Vec apart = second.at - first.at;
  const Number distance = apart.length();
  return against_circle(distance > 0 ? apart / distance : Vec{1, 0}, distance - first.half.x, second);
}

Manifold box_and_circle(const Shape& box, const Shape& circle) {
  const Vec local = turned_back(circle.at - box.at, box.axis);
  const Vec beyond = Vec{std::abs(local.x), std::abs(local.y)} - box.half;
  const bool off_a_corner = beyond.x > 0 && beyond.y > 0;
  const Number distance = off_a_corner ? beyond.length() : std::max(beyond.x, beyond.y);
  const Vec way = off_a_corner ? beyond / distance : beyond.x > beyond.y ? Vec{1, 0} : Vec{0, 1};
  const Vec normal = turned({std::copysign(way.x, local.x), std::copysign(way.y, local.y)}, box.axis);
  return against_circle(normal, distance, circle);
}

/// The two ends of the box's nearest side, cut to the width of the face. They come in one order along the face, so
/// that each keeps its place from step to step.
Manifold face_and_box(const Face& face, const Shape& box) {
  const Face side = face_towards(box, -face.normal);
  const Vec tangent = perpendicular(face.normal);
  const Vec along = -perpendicular(side.normal);
  const Number middle = tangent.dot(side.centre - face.centre);
  const Number slope = tangent.dot(along);
  Manifold manifold{.normal = face.normal, .count = 2};
  for (const std::size_t end : {0, 1}) {
    const Number cut = std::clamp(middle + (end == 0 ? -side.half : side.half) * slope, -face.half, face.half);
    const Vec point = side.centre + along * std::clamp((cut - middle) / slope, -side.half, side.half);
    const Number separation = face.normal.dot(point - face.centre);
    manifold.points[end] = {point - face.normal * (separation / 2), separation};
  }
  manifold.separation = std::min(manifold.points[0].separation, manifold.points[1].separation);
  return manifold;
}

Manifold reversed(Manifold manifold) {
  manifold.normal = -manifold.normal;
  if (manifold.count == 2) std::swap(manifold.points[0], manifold.points[1]);
  return manifold;
}

/// How far the other box lies beyond this one along each of this one's axes.
Vec gaps_from(const Shape& box, const Shape& other) {
  const Vec centre = turned_back(other.at - box.at, box.axis);
  const Vec reach = Shape{Form::box, {}, turned_back(other.axis, box.axis), other.half}.bounds().high;
  return Vec{std::abs(centre.x), std::abs(centre.y)} - reach - box.half;
}

Manifold through_widest_gap(const Shape& box, const Shape& other, Vec gaps) {
  const Vec axis = gaps.x > gaps.y ? box.axis : perpendicular(box.axis);
  Manifold manifold = face_and_box(face_towards(box, axis * std::copysign(1.0, axis.dot(other.at - box.at))), other);
  manifold.separation = std::max(gaps.x, gaps.y);
  manifold.breadth = -std::min(gaps.x, gaps.y);
  return manifold;
}

Manifold box_and_box(const Shape& first, const Shape& second) {
  const Vec from_first = gaps_from(first, second);
  const Vec from_second = gaps_from(second, first);
  // Boxes that lie flat on each other tie, and rounding must not make the choice flicker.
  constexpr Number favour = 1e-5;
  if (std::max(from_first.x, from_first.y) + favour >= std::max(from_second.x, from_second.y)) {
    return through_widest_gap(first, second, from_first);
  }
  return reversed(through_widest_gap(second, first, from_second));
}

}  // namespace

Manifold collide(const Shape& first, const Shape& second) {
  if (first.form > second.form) return reversed(collide(second, first));
  constexpr Number endless = std::numeric_limits<Number>::infinity();
  if (first.form == Form::circle) return circle_and_circle(first, second);
  if (first.form == Form::box)
    return second.form == Form::box ? box_and_box(first, second) : box_and_circle(first, second);
  if (second.form == Form::circle) return against_circle(first.axis, first.axis.dot(second.at - first.at), second);
  if (second.form == Form::box) return face_and_box({first.at, first.axis, endless}, second);
  return {.separation = endless};
}

}  // namespace troupe::physics
