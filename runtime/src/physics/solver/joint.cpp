#include "physics/solver/joint.hpp"

namespace troupe::physics {
namespace {

/// A joint that is found apart, as after a teleport, is drawn together by this share in a step, and no faster.
constexpr Number share_mended = 0.2;
constexpr Number fastest_mending = 3;
/// In radians. Past this in one step, an arm's path is too curved to solve for.
constexpr Number sharpest_turn = 0.5;

/// As `direction`, for far less, since it is called in every pass.
Vec slight_turn(Number angle) {
  angle = std::clamp(angle, -sharpest_turn, sharpest_turn);
  const Number squared = angle * angle;
  return {1 - squared / 2 * (1 - squared / 12), angle * (1 - squared / 6 * (1 - squared / 20))};
}

}  // namespace

Joint::Joint(Space& space, const Tie& tie)
    : link_(tie.link),
      ends_{{{&space.rigids[tie.ends[0].rigid], tie.ends[0].at}, {&space.rigids[tie.ends[1].rigid], tie.ends[1].at}}},
      distance_(tie.link->as<DistanceJoint>()),
      step_(space.step),
      support_(tie.link->support) {
  aim();
}

void Joint::aim() {
  for (End& end : ends_) end.arm = turned(end.at, direction(end.rigid->angle));
  if (const Vec span = span_after(0); distance_ != nullptr && span.length() > 0) axis_ = span / span.length();
}

/// From the first point to the second, if both rigids keep their velocities.
Vec Joint::span_after(Number time) const {
  const auto place = [&](const End& end) {
    const Twist& velocity = end.rigid->velocity;
    return end.rigid->position + velocity.linear * time + turned(end.arm, slight_turn(velocity.angular * time));
  };
  return place(ends_[1]) - place(ends_[0]);
}

Vec Joint::error_in(Vec span) const {
  if (distance_ == nullptr) return span;
  // Ends that would pass each other are too close, and not too far.
  return {(distance_->rope ? span.length() : std::copysign(span.length(), span.dot(axis_))) - distance_->length.value,
          0};
}

void Joint::begin_approach() {
  if (std::exchange(approaching_, true)) return;
  slack_ = false;
  const Vec error = error_in(span_after(0));
  const Number size = distance_ != nullptr && distance_->rope ? error.x : error.length();
  allowed_error_ = size > 0 ? error * (1 - std::min(share_mended, fastest_mending * step_ / size)) : Vec();
  impulse_ = {};
  press(support_);
}

void Joint::begin_parting() {
  approaching_ = false;
  aim();
  slack_ = distance_ != nullptr && distance_->rope && impulse_.x == 0;
  if (!slack_) press(impulse_ + support_);
}

Vec Joint::excess_velocity() const {
  if (approaching_) return (error_in(span_after(step_)) - allowed_error_) / step_;
  const auto& [first, second] = ends_;
  return turned_back(second.rigid->velocity.at(second.arm) - first.rigid->velocity.at(first.arm), axis_);
}

/// The change in velocity one way, for each unit of impulse the other.
Number Joint::give(Vec way, Vec other_way) const {
  Number sum = 0;
  for (const auto& [rigid, at, arm] : ends_)
    sum += rigid->inverse_mass * way.dot(other_way) + rigid->inverse_inertia * cross(arm, way) * cross(arm, other_way);
  return sum;
}

/// An impulse above 0 draws the ends together.
void Joint::press(Vec total) {
  const Vec impulse = turned(total - std::exchange(impulse_, total), axis_);
  const auto push = [](const End& end, Vec by) {
    if (end.rigid->dynamic()) end.rigid->velocity = end.rigid->velocity + end.rigid->response(by, end.arm);
  };
  push(ends_[0], impulse);
  push(ends_[1], -impulse);
}

void Joint::solve() {
  if (slack_) return;
  const Vec excess = excess_velocity();
  const Number along = give(axis_, axis_);
  if (distance_ != nullptr) {
    const Number total = impulse_.x + excess.x / along;
    return press({distance_->rope ? std::max(total, 0.0) : total, 0});
  }
  const Number across = give(perpendicular(axis_), perpendicular(axis_));
  const Number coupling = give(axis_, perpendicular(axis_));
  const Vec scaled{across * excess.x - coupling * excess.y, along * excess.y - coupling * excess.x};
  if (const Number determinant = along * across - coupling * coupling; determinant > 0)
    press(impulse_ + scaled / determinant);
}

}  // namespace troupe::physics
