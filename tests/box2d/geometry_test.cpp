// Box2D judges the geometry. It works in floats, which is what the tolerances allow for.
#include <box2d/box2d.h>

#include "physics/lab.hpp"

namespace {

constexpr Number length_tolerance = 1e-4;
constexpr Number normal_tolerance = 1e-3;

b2Vec2 narrowed(Vec vec) { return {float(vec.x), float(vec.y)}; }

Shape some_shape(Random& random, Shape::Form form) {
  const Number width = between(random, 0.1, 1);
  const Vec half{width, form == Shape::Form::circle ? width : between(random, 0.1, 1)};
  return {form, {between(random, -1, 1), between(random, -1, 1)}, direction(between(random, -4, 4)), half};
}

/// Box2D has no planes, so a box far bigger than the other shape stands in.
struct TheirShape {
  explicit TheirShape(const Shape& shape) {
    const bool plane = shape.form == Shape::Form::plane;
    const b2Vec2 half = narrowed(plane ? Vec{8, 8} : shape.half);
    circle.m_radius = half.x;
    box.SetAsBox(half.x, half.y);
    box.m_radius = 0;
    place.Set(narrowed(plane ? shape.at - shape.axis * 8 : shape.at), float(std::atan2(shape.axis.y, shape.axis.x)));
    round = shape.form == Shape::Form::circle;
  }
  float radius() const { return round ? circle.m_radius : 0; }

  b2CircleShape circle;
  b2PolygonShape box;
  b2Transform place;
  bool round;
};

/// Box2D takes the box first.
std::optional<Manifold> their_manifold(const TheirShape& a, const TheirShape& b) {
  b2Manifold found;
  if (a.round) {
    b2CollideCircles(&found, &a.circle, a.place, &b.circle, b.place);
  } else if (b.round) {
    b2CollidePolygonAndCircle(&found, &a.box, a.place, &b.circle, b.place);
  } else {
    b2CollidePolygons(&found, &a.box, a.place, &b.box, b.place);
  }
  if (found.pointCount == 0) return {};
  b2WorldManifold placed;
  placed.Initialize(&found, a.place, a.radius(), b.place, b.radius());
  const int deepest = found.pointCount == 2 && placed.separations[1] < placed.separations[0] ? 1 : 0;
  return Manifold{.normal = {placed.normal.x, placed.normal.y}, .separation = placed.separations[deepest]};
}

}  // namespace

TEST_CASE("on 10,000 random pairs, overlap, depth and normal agree with Box2D") {
  using Form = Shape::Form;
  constexpr std::array<std::pair<Form, Form>, 5> pairings{{{Form::circle, Form::circle},
                                                           {Form::box, Form::circle},
                                                           {Form::box, Form::box},
                                                           {Form::plane, Form::circle},
                                                           {Form::plane, Form::box}}};
  Random random(2);
  int overlaps = 0;
  int ties = 0;
  for (int trial = 0; trial < 10'000; ++trial) {
    const Shape first = some_shape(random, pairings.at(trial % 5).first);
    const Shape second = some_shape(random, pairings.at(trial % 5).second);
    const Manifold ours = collide(first, second);
    const std::optional<Manifold> theirs = their_manifold(TheirShape(first), TheirShape(second));
    CAPTURE(trial);
    REQUIRE(collide(second, first).separation == near(ours.separation, 2e-5));
    if (std::abs(ours.separation) < length_tolerance) continue;
    REQUIRE(theirs.has_value() == (ours.separation < 0));
    if (!theirs) continue;
    ++overlaps;
    // Where the faces of two boxes are within half a millimetre of being equally deep, Box2D takes the first box's.
    if ((ours.normal - theirs->normal).length() > normal_tolerance && second.form == Form::box &&
        first.form == Form::box) {
      const auto reach = [&](const Shape& box) {
        return std::abs(theirs->normal.dot(box.axis)) * box.half.x +
               std::abs(cross(theirs->normal, box.axis)) * box.half.y;
      };
      REQUIRE(theirs->normal.dot(second.at - first.at) - reach(first) - reach(second) == near(ours.separation, 5e-4));
      ++ties;
      continue;
    }
    REQUIRE((ours.normal - theirs->normal).length() <= normal_tolerance);
    const Number deepest = std::min(ours.points[0].separation, ours.points.at(ours.count - 1).separation);
    REQUIRE(deepest == near(theirs->separation, length_tolerance));
  }
  CHECK(overlaps > 4'000);
  CHECK(overlaps < 8'000);
  CHECK(ties < 10);
}
