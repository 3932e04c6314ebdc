// What each record and setting must satisfy. The bounds keep every sum in the solver finite.
#include <fmt/format.h>

#include <troupe/physics/physics.hpp>

namespace troupe::physics {
namespace {

constexpr Number largest = 1e30;
constexpr Number longest = 1e9;
constexpr Number shortest = 1e-6;

[[noreturn, gnu::cold]] void refuse(std::string_view what, std::string_view rule, Number value) {
  // With no place, so that it gets that of the scene or the script.
  throw Error(fmt::format("{} must be {}, not {}", what, rule, value), {});
}

[[noreturn, gnu::cold]] void refuse_range(std::string_view what, Number value, Number low, Number high) {
  if (low > 0 && value <= 0) refuse(what, "above 0", value);
  if (low == 0 && high == largest && value < 0) refuse(what, "0 or more", value);
  refuse(what, fmt::format("from {:g} to {:g}", low, high), value);
}

void need(std::string_view what, Number value, Number low, Number high = largest) {
  if (!(value >= low && value <= high)) refuse_range(what, value, low, high);
}

void need(std::string_view what, Vec value, Number low, Number high = largest) {
  need(what, value.x, low, high);
  need(what, value.y, low, high);
}

template <class First, class Second>
void need_as_many(std::string_view what, const First& items, std::string_view like, const Second& others) {
  if (items.size() == others.size()) return;
  throw Error(fmt::format("composite_shape.{} has {} items, but {} has {}", what, items.size(), like, others.size()),
              {});
}

}  // namespace

void Body::check() const {
  if (mass.value == 0) throw Error("body.mass must be above 0; for a body that nothing moves, set immovable", {});
  need("body.mass", mass.value, 1 / largest);
  if (inertia.value != 0) need("body.inertia", inertia.value, 1 / largest);
  need("body.velocity", velocity.value, -largest);
  need("body.angle", angle, -largest);
  need("body.angular_velocity", angular_velocity.value, -largest);
  need("body.restitution", restitution, 0, 1);
  need("body.friction", friction, 0);
}

void CircleShape::check() const {
  need("a circle's radius", radius.value, shortest, longest);
  need("a circle's 'at'", at.value, -longest, longest);
}

void BoxShape::check() const {
  need("each side of a box's size", size.value, shortest, longest);
  need("a box's 'at'", at.value, -longest, longest);
  need("a box's angle", angle, -largest);
}

void PlaneShape::check() const {
  need("the length of a plane's normal", normal.length(), 1 / largest);
  need("a plane's 'at'", at.value, -longest, longest);
}

void CompositeShape::check() const {
  need_as_many("circle_at", circle_at, "circle_radius", circle_radius);
  need_as_many("box_at", box_at, "box_size", box_size);
  if (!box_angle.empty()) need_as_many("box_angle", box_angle, "box_size", box_size);
  each([](const auto& part) { part.check(); });
}

void PolygonShape::check() const {
  if (points.empty()) return;
  need("the number of a polygon's points", Number(points.size()), 3, most_points);
  for (const Vec point : points) need("each of a polygon's points", point, -longest, longest);
  const Number way_round = std::copysign(1.0, cross(points[1] - points[0], points[2] - points[1]));
  for (std::size_t first = 0; first < points.size(); ++first) {
    const Vec side = points[(first + 1) % points.size()] - points[first];
    for (std::size_t other = 2; other < points.size(); ++other) {
      const Vec across = points[(first + other) % points.size()] - points[first];
      if (cross(side, across) * way_round > shortest * side.length()) continue;
      throw Error("a polygon's points must go round a convex shape in order, with no three in a line", {});
    }
  }
}

void OneWay::check() const { need("the length of a one-way shape's normal", normal.length(), 1 / largest); }

void Collider::check() const {
  need("collider.layer", Number(layer), 0, last_layer);
  for (const Int ignored : ignores) need("each of collider.ignores", Number(ignored), 0, last_layer);
}

void Drag::check() const {
  need("drag.coefficient", coefficient, 0);
  need("drag.area", area.value, 0);
  need("drag.density", density.value, 0);
}

void Damping::check() const {
  need("damping.linear", linear.value, 0);
  need("damping.angular", angular.value, 0);
}

void Spring::check() const {
  need("spring.stiffness", stiffness.value, 0);
  need("spring.length", length.value, 0);
  need("spring.damping", damping.value, 0);
}

void Hinge::check() const {
  need("a hinge's 'at'", at.value, -longest, longest);
  need("a hinge's anchor", anchor.value, -longest, longest);
}

void DistanceJoint::check() const {
  need("a distance joint's length", length.value, shortest, longest);
  need("a distance joint's 'at'", at.value, -longest, longest);
  need("a distance joint's anchor", anchor.value, -longest, longest);
}

void WorldCollider::check() const {
  std::visit([](const auto& chosen) { chosen.check(); }, shape);
  need("a collider's restitution", restitution, 0, 1);
  need("a collider's friction", friction, 0);
  need("a collider's layer", Number(layer), 0, Collider::last_layer);
}

void Settings::check() const {
  need("physics.rate", Number(rate), ticks_per_second, 60'000);
  need("physics.iterations", Number(iterations), 1, 1'000);
  for (const WorldCollider& collider : colliders) collider.check();
}

}  // namespace troupe::physics
