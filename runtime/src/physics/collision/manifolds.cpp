// Where two shapes come closest. Boxes and circles are most of any scene, so they have shorter ways than polygons.
#include "physics/collision/convex.hpp"

namespace troupe::physics {
namespace {

using Form = Shape::Form;

/// Shapes that lie flat on each other tie, and rounding must not make the choice of a face flicker.
constexpr Number favour = 1e-5;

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

/// The two ends of the shape's nearest side, cut to the width of the face. They come in one order along the face, so
/// that each keeps its place from step to step.
Manifold face_and_corners(const Face& face, const Convex& shape) {
  const Face side = shape.face_towards(-face.normal);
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

Manifold through_widest_gap(const Convex& box, const Convex& other, Vec gaps) {
  const Vec axis = gaps.x > gaps.y ? box.axis : perpendicular(box.axis);
  Manifold manifold = face_and_corners(box.face_towards(axis * std::copysign(1.0, axis.dot(other.at - box.at))), other);
  manifold.separation = std::max(gaps.x, gaps.y);
  manifold.breadth = -std::min(gaps.x, gaps.y);
  return manifold;
}

Manifold box_and_box(const Convex& first, const Convex& second) {
  const Vec from_first = gaps_from(first, second);
  const Vec from_second = gaps_from(second, first);
  if (std::max(from_first.x, from_first.y) + favour >= std::max(from_second.x, from_second.y)) {
    return through_widest_gap(first, second, from_first);
  }
  return reversed(through_widest_gap(second, first, from_second));
}

/// A face, and how far something lies beyond it.
struct Gap {
  Face face;
  Number width = -endless;
};

template <class Width>
Gap widest_gap(const Convex& polygon, Width width_beyond) {
  Gap widest;
  polygon.each_face([&](const Face& face) {
    if (const Number width = width_beyond(face); width > widest.width) widest = {face, width};
  });
  return widest;
}

Manifold polygon_and_circle(const Convex& polygon, const Shape& circle) {
  const auto [face, height] = widest_gap(polygon, [&](const Face& each) { return each.height_of(circle.at); });
  const Number along = cross(face.normal, circle.at - face.centre);
  const Number past_the_end = along - std::clamp(along, -face.half, face.half);
  if (height <= 0 || past_the_end == 0) return against_circle(face.normal, height, circle);
  const Vec from_corner = turned({height, past_the_end}, face.normal);
  return against_circle(from_corner / from_corner.length(), from_corner.length(), circle);
}

Gap gap_between(const Convex& polygon, const Convex& other) {
  return widest_gap(polygon,
                    [&](const Face& face) { return -other.reach(-face.normal) - face.normal.dot(face.centre); });
}

Manifold through(const Gap& gap, const Convex& polygon, const Convex& other) {
  Manifold manifold = face_and_corners(gap.face, other);
  const Vec across = perpendicular(gap.face.normal);
  manifold.separation = gap.width;
  manifold.breadth =
      std::min(polygon.reach(across) + other.reach(-across), polygon.reach(-across) + other.reach(across));
  return manifold;
}

Manifold polygon_and_polygon(const Convex& first, const Convex& second) {
  const Gap from_first = gap_between(first, second);
  const Gap from_second = gap_between(second, first);
  if (from_first.width + favour >= from_second.width) return through(from_first, first, second);
  return reversed(through(from_second, second, first));
}

}  // namespace

Manifold collide(const Convex& first, const Convex& second) {
  if (first.form > second.form) return reversed(collide(second, first));
  if (first.form == Form::circle) return circle_and_circle(first, second);
  if (first.form == Form::box) {
    const bool polygonal = first.outline != nullptr || second.outline != nullptr;
    if (second.form == Form::box) return polygonal ? polygon_and_polygon(first, second) : box_and_box(first, second);
    return polygonal ? polygon_and_circle(first, second) : box_and_circle(first, second);
  }
  if (second.form == Form::circle) return against_circle(first.axis, first.axis.dot(second.at - first.at), second);
  if (second.form == Form::box) return face_and_corners(first.face_towards({}), second);
  return {.separation = endless};
}

Manifold collide(const Shape& first, const Shape& second) { return collide(Convex{first}, Convex{second}); }

}  // namespace troupe::physics
