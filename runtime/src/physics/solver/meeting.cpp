#include "physics/solver/meeting.hpp"

namespace troupe::physics {
namespace {

constexpr int most_advances = 64;

/// A box that slides over the joint of two others must not stub its corner there.
bool only_corners_meet(const Manifold& manifold, Number thickness) {
  return manifold.breadth < std::min(2 * slop, thickness / 2);
}

/// How fast turning alone can bring the outline of `part` towards the other.
Number sweep_speed(const Part& part, const Rigid& rigid, const Part& other) {
  if (rigid.planned.angular == 0) return 0;
  const Number arm = part.plane() ? (other.shape.at - rigid.position).length() + other.shape.half.length() : part.swing;
  return std::abs(rigid.planned.angular) * arm;
}

/// `normal` leads from the platform to the other part, which parts from it at `speed`.
bool lets_through(const Part& platform, const Part& other, Vec normal, Number separation, Number speed, bool borne) {
  if (platform.one_way == Vec()) return false;
  if (!platform.bears_from(normal)) return true;
  const bool on_its_way_through = separation < -std::max(other.thickness / 8, contact_margin) || speed > slowest_bounce;
  return on_its_way_through && !borne;
}

}  // namespace

bool passes_one_way(const Space& space, const Pair& pair, const Manifold& manifold) {
  const Part& first = space.parts[pair.first];
  const Part& second = space.parts[pair.second];
  if (first.one_way == Vec() && second.one_way == Vec()) return false;
  const Vec normal = manifold.normal;
  const Number parting =
      normal.dot(space.rigid_of(pair.second).planned.linear - space.rigid_of(pair.first).planned.linear);
  return lets_through(first, second, normal, manifold.separation, parting, pair.support.bears()) ||
         lets_through(second, first, -normal, manifold.separation, parting, pair.support.bears());
}

std::optional<Meeting> foresee(const Space& space, const Part& first, const Part& second) {
  const Rigid& a = space.rigids[first.rigid];
  const Rigid& b = space.rigids[second.rigid];
  const Vec relative = b.planned.linear - a.planned.linear;
  const Number sweep = sweep_speed(first, a, second) + sweep_speed(second, b, first);
  const Number thickness = std::min(first.thickness, second.thickness);
  const Number speed = relative.length() + sweep;

  Meeting meeting{collide(first.shape, second.shape), 0, {first.shape.at, second.shape.at}};
  const Manifold& manifold = meeting.manifold;
  if (!(manifold.separation <= speed * space.step + contact_margin)) return {};
  if (speed * space.step <= thickness / 4) {
    if (only_corners_meet(manifold, thickness)) return {};
    return meeting;
  }
  // Nothing can touch before the gap along the normal has closed, so it is safe to advance that far.
  for (int advance = 0; advance < most_advances; ++advance) {
    const Number closing = sweep - relative.dot(manifold.normal);
    if (manifold.separation > (advance == 0 ? contact_margin : slop)) {
      if (closing * (space.step - meeting.time) < manifold.separation) return {};
      meeting.time += manifold.separation / closing;
    } else if (only_corners_meet(manifold, thickness)) {
      meeting.time += std::max(thickness / 4 / speed, space.step / most_advances);
      if (meeting.time > space.step) return {};
    } else {
      break;
    }
    const Convex one = first.after(a, meeting.time);
    const Convex other = second.after(b, meeting.time);
    meeting = {collide(one, other), meeting.time, {one.at, other.at}};
  }
  return meeting;
}

}  // namespace troupe::physics
