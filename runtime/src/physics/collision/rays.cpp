// Where a straight path enters a shape.
#include "physics/collision/convex.hpp"

namespace troupe::physics {
namespace {

std::optional<Crossing> into_circle(const Shape& circle, Vec from, Vec path) {
  const Vec start = from - circle.at;
  const Number radius = circle.half.x;
  if (start.length() < radius || start.dot(path) >= 0) return {};
  // By way of the nearest point, which keeps its digits when the circle is small and far off.
  const Number nearest = -start.dot(path) / path.dot(path);
  const Vec miss = start + path * nearest;
  const Number chord_squared = (radius * radius - miss.dot(miss)) / path.dot(path);
  if (!(chord_squared >= 0)) return {};
  const Number share = std::max(nearest - std::sqrt(chord_squared), 0.0);
  if (share > 1) return {};
  return Crossing{share, (start + path * share) / radius};
}

}  // namespace

/// The path is inside from the last face that it comes in by to the first that it leaves by.
std::optional<Crossing> first_crossing(const Convex& shape, Vec from, Vec path) {
  if (shape.form == Shape::Form::circle) return into_circle(shape, from, path);
  Crossing in{-endless};
  Number out = 1;
  const auto clip = [&](const Face& face) {
    const Number height = face.height_of(from);
    const Number descent = -face.normal.dot(path);
    if (descent > 0 && height / descent > in.share) in = {height / descent, face.normal};
    if (descent < 0) out = std::min(out, height / descent);
    if (descent == 0 && height > 0) out = -endless;
  };
  shape.has_corners() ? shape.each_face(clip) : clip(shape.face_towards({}));
  if (in.share < 0 || in.share > out) return {};
  return in;
}

bool crosses(const Bounds& bounds, Vec from, Vec path) {
  if (!bounds.overlaps(Bounds{from, from}.joined({from + path, from + path}))) return false;
  const Vec half = (bounds.high - bounds.low) / 2;
  return std::abs(cross(path, bounds.low + half - from)) <= std::abs(path.x) * half.y + std::abs(path.y) * half.x;
}

}  // namespace troupe::physics
