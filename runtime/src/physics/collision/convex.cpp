#include "physics/collision/convex.hpp"

namespace troupe::physics {

Outline::Outline(std::span<const Vec> corners) {
  // Each side makes a triangle with the first corner. Their areas have the sign of the way round.
  const Vec origin = corners.front();
  Vec moment;
  Number second_moment = 0;
  for (std::size_t index = 2; index < corners.size(); ++index) {
    const Vec a = corners[index - 1] - origin;
    const Vec b = corners[index] - origin;
    const Number piece = cross(a, b) / 2;
    area += piece;
    moment = moment + (a + b) * (piece / 3);
    second_moment += (a.dot(a) + a.dot(b) + b.dot(b)) * (piece / 6);
  }
  const Vec from_origin = moment / area;
  centroid = origin + from_origin;
  gyration = second_moment / area - from_origin.dot(from_origin);

  faces.reserve(corners.size());
  Vec last = corners.back() - centroid;
  for (const Vec corner : corners) {
    const Vec next = corner - centroid;
    const Number length = (next - last).length();
    faces.push_back({(last + next) / 2, perpendicular(last - next) / std::copysign(length, area), length / 2});
    half = {std::max(half.x, std::abs(next.x)), std::max(half.y, std::abs(next.y))};
    last = next;
  }
  area = std::abs(area);
}

Face Convex::face_towards(Vec way) const {
  if (form == Form::plane) return {at, axis, endless};
  const Vec local = turned_back(way, axis);
  if (outline != nullptr) {
    const Face& face =
        *std::ranges::max_element(outline->faces, {}, [&](const Face& f) { return f.normal.dot(local); });
    return {at + turned(face.centre, axis), turned(face.normal, axis), face.half};
  }
  const bool sideways = std::abs(local.x) > std::abs(local.y);
  const Vec normal = sideways ? axis * std::copysign(1.0, local.x) : perpendicular(axis) * std::copysign(1.0, local.y);
  return {at + normal * (sideways ? half.x : half.y), normal, sideways ? half.y : half.x};
}

Number Convex::reach(Vec way) const {
  const Face face = face_towards(way);
  return way.dot(face.centre) + std::abs(cross(way, face.normal)) * face.half;
}

}  // namespace troupe::physics
