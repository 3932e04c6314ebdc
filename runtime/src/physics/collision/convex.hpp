// Any shape that physics has: the public three, and polygons. Plain values: any thread.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include <troupe/physics/geometry.hpp>

namespace troupe::physics {

inline constexpr Number endless = std::numeric_limits<Number>::infinity();
inline constexpr Bounds everywhere{{-1e30, -1e30}, {1e30, 1e30}};

/// One side of a shape: the points p with normal.dot(p - centre) == 0, up to `half` either way.
struct Face {
  Vec centre;
  Vec normal;
  Number half = 0;

  Number height_of(Vec point) const { return normal.dot(point - centre); }
};

/// A convex polygon, measured from its centroid.
struct Outline {
  /// The corners may go round either way.
  explicit Outline(std::span<const Vec> corners);

  std::vector<Face> faces;
  Vec centroid;
  Vec half;  ///< Of the box about the centroid that holds it.
  Number area = 0;
  Number gyration = 0;  ///< The mean of the squared distance from the centroid.
};

/// A polygon is a box that has an outline within it, so that placing and bounding are the same for both.
struct Convex : Shape {
  Convex placed(Vec position, Vec body_axis) const { return {Shape::placed(position, body_axis), outline}; }
  bool has_corners() const { return form == Form::box; }

  /// Only for a shape with corners.
  template <class Visit>
  void each_face(Visit visit) const {
    if (outline == nullptr) {
      for (const Vec way : {axis, perpendicular(axis), -axis, -perpendicular(axis)}) visit(face_towards(way));
      return;
    }
    for (const Face& face : outline->faces)
      visit(Face{at + turned(face.centre, axis), turned(face.normal, axis), face.half});
  }
  /// The side that looks most nearly that way. Not for circles.
  Face face_towards(Vec way) const;
  /// The most that way.dot(p) is for any of its points. Only for a shape with corners.
  Number reach(Vec way) const;

  const Outline* outline = nullptr;
};

Manifold collide(const Convex& first, const Convex& second);

/// How far along a path, from 0 to 1, it enters a shape.
struct Crossing {
  Number share = 0;
  Vec normal;
};

/// None for a path that starts inside.
std::optional<Crossing> first_crossing(const Convex& shape, Vec from, Vec path);
bool crosses(const Bounds& bounds, Vec from, Vec path);

}  // namespace troupe::physics
