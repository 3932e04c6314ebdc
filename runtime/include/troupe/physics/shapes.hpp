// The components that make an object solid, and what it hears of contacts. Plain values: any thread.
//
// An object may have any of the shape components together. They are measured from its Position and turn with its
// Body. With no Body they are fixed.
#pragma once

#include <algorithm>
#include <vector>

#include <troupe/physics/geometry.hpp>
#include <troupe/physics/units.hpp>
#include <troupe/snapshot.hpp>

namespace troupe::physics {

/// A disc, measured from the object's position.
struct CircleShape {
  Length radius{0.5};
  Offset at;
  using record = Record<"circle_shape", &CircleShape::radius, &CircleShape::at>;

  Shape shape() const { return {Shape::Form::circle, at.value, {1, 0}, {radius.value, radius.value}}; }
  void check() const;
};

/// A rectangle with its centre at `at`, which turns with the body.
struct BoxShape {
  Offset size{1, 1};
  Offset at;
  Number angle = 0;
  using record = Record<"box_shape", &BoxShape::size, &BoxShape::at, &BoxShape::angle>;

  Shape shape() const { return {Shape::Form::box, at.value, direction(angle), size.value / 2}; }
  void check() const;
};

/// Everything behind an endless line is solid. A body with one is immovable.
struct PlaneShape {
  Vec normal{0, -1};  ///< Points out of the solid side, so this is a floor.
  Offset at;
  using record = Record<"plane_shape", &PlaneShape::normal, &PlaneShape::at>;

  Shape shape() const { return {Shape::Form::plane, at.value, normal / normal.length()}; }
  void check() const;
};

/// Any number of circles and boxes, each described by one place in its lists. `box_angle` may be left empty.
struct CompositeShape {
  std::vector<Number> circle_radius;
  std::vector<Vec> circle_at;
  std::vector<Vec> box_size;
  std::vector<Vec> box_at;
  std::vector<Number> box_angle;
  using record = Record<"composite_shape", &CompositeShape::circle_radius, &CompositeShape::circle_at,
                        &CompositeShape::box_size, &CompositeShape::box_at, &CompositeShape::box_angle>;

  /// Calls visit with each CircleShape, and then each BoxShape.
  template <class Visit>
  void each(Visit visit) const {
    for (std::size_t index = 0; index < std::min(circle_radius.size(), circle_at.size()); ++index) {
      visit(CircleShape{Length(circle_radius[index]), Offset(circle_at[index])});
    }
    for (std::size_t index = 0; index < std::min(box_size.size(), box_at.size()); ++index) {
      visit(BoxShape{Offset(box_size[index]), Offset(box_at[index]), index < box_angle.size() ? box_angle[index] : 0});
    }
  }
  void check() const;
};

/// A convex polygon, by its corners in order, either way round. With none, it is no shape.
struct PolygonShape {
  static constexpr Int most_points = 32;

  std::vector<Vec> points;
  using record = Record<"physics:polygon", &PolygonShape::points>;

  void check() const;
};

/// Makes an object's shapes solid only to what lands on them from one side.
struct OneWay {
  Vec normal{0, -1};  ///< Points out of that side, and turns with the body. So this is a platform.
  using record = Record<"physics:one_way", &OneWay::normal>;

  void check() const;
};

/// Whom an object's shapes meet. Two objects pass through each other if either ignores the other's layer.
struct Collider {
  static constexpr Int last_layer = 63;

  Int layer = 0;
  std::vector<Int> ignores;
  bool sensor = false;  ///< It makes contacts, but stops nothing.
  using record = Record<"collider", &Collider::layer, &Collider::ignores, &Collider::sensor>;

  void check() const;
};

/// Something touched me in the last tick that had not in the tick before.
struct ContactBegan {
  Ref other;  ///< Empty for the world's own colliders.
  Offset point;
  Vec normal;   ///< From the other towards me.
  Speed speed;  ///< At which we closed in, along the normal.
  using record =
      Record<"contact_began", &ContactBegan::other, &ContactBegan::point, &ContactBegan::normal, &ContactBegan::speed>;
};

/// It did not touch me in the last tick, or it has gone.
struct ContactEnded {
  Ref other;
  using record = Record<"contact_ended", &ContactEnded::other>;
};

/// Who touched me in the last tick. Physics gives this to every object with a shape, and keeps it up.
struct Touching {
  std::vector<Ref> objects;  ///< In object order.
  bool world = false;        ///< Any of the world's own colliders.
  using record = Record<"touching", &Touching::objects, &Touching::world>;
};

inline bool touching(const Snapshot& world, Address one, Address other) {
  const auto* touches = world.find<Touching>(one);
  return touches != nullptr && std::ranges::binary_search(touches->objects, world.get(other));
}

}  // namespace troupe::physics
