#include "physics/solver/contact.hpp"

namespace troupe::physics {
namespace {

constexpr Number fastest_nudge = 3;
constexpr Number share_nudged = 0.2;
constexpr Number any_parting = -1e30;

/// A part's centre may go half way to the other's surface.
Number room_for(const Part& part, const Rigid& rigid, Number depth) {
  return rigid.dynamic() ? std::max(depth, part.thickness / 4) / 2 : 0;
}

}  // namespace

Contact::Contact(Space& space, Index pair, const Meeting& meeting)
    : normal_(meeting.manifold.normal),
      count_(meeting.manifold.count),
      time_(meeting.time),
      separation_(meeting.manifold.separation),
      support_(space.pairs[pair].support),
      pair_(pair) {
  const Part& one = space.parts[space.pairs[pair].first];
  const Part& other = space.parts[space.pairs[pair].second];
  first_ = &space.rigids[one.rigid];
  second_ = &space.rigids[other.rigid];
  friction_ = std::sqrt(one.friction * other.friction);
  restitution_ = std::max(one.restitution, other.restitution);

  for (std::size_t index = 0; index < count_; ++index) {
    const auto& [middle, separation] = meeting.manifold.points[index];
    const Vec to_surface = normal_ * (separation / 2);
    Point& point = points_[index];
    point.first_arm = middle - to_surface - first_->position - first_->planned.linear * meeting.time;
    point.second_arm = middle + to_surface - second_->position - second_->planned.linear * meeting.time;
    point.separation = separation + std::max(-parting(point, &Rigid::planned), 0.0) * meeting.time;
    point.least_parting = -std::max(point.separation, 0.0) / space.step;
    point.normal_give = give(point, point, normal_);
    point.tangent_give = give(point, point, perpendicular(normal_));
  }
  if (count_ == 2) coupling_ = give(points_[0], points_[1], normal_);

  const auto& points = meeting.manifold.points;
  const Manifold::Point& nearest = points[count_ == 2 && points[1].separation < points[0].separation ? 1 : 0];
  const Number overlap = std::min(nearest.separation, 0.0);
  const Number closed = normal_.dot(first_->planned.linear - second_->planned.linear) * meeting.time;
  where_ = nearest.at;
  room_ = std::max(closed, 0.0) + std::max(nearest.separation, 0.0) +
          room_for(one, *first_, normal_.dot(where_ - meeting.centres[0]) + overlap / 2) +
          room_for(other, *second_, normal_.dot(meeting.centres[1] - where_) + overlap / 2);
}

inline Number Contact::parting(const Point& point, Twist Rigid::*motion) const {
  return normal_.dot((second_->*motion).at(point.second_arm) - (first_->*motion).at(point.first_arm));
}

inline Number Contact::give(const Point& one, const Point& other, Vec way) const {
  return first_->inverse_mass + first_->inverse_inertia * cross(one.first_arm, way) * cross(other.first_arm, way) +
         second_->inverse_mass + second_->inverse_inertia * cross(one.second_arm, way) * cross(other.second_arm, way);
}

/// What cannot move is never written, so that one broken body cannot spoil it for all.
inline void Contact::push(const Point& point, Vec impulse, Twist Rigid::*motion) {
  if (first_->dynamic()) first_->*motion = first_->*motion - first_->response(impulse, point.first_arm);
  if (second_->dynamic()) second_->*motion = second_->*motion + second_->response(impulse, point.second_arm);
}

inline void Contact::press(Point& point, Number total) {
  const Number before = std::exchange(point.normal_impulse, total);
  if (total != before) push(point, normal_ * (total - before));
}

void Contact::apply(const Support& support) {
  for (std::size_t index = 0; index < count_; ++index) {
    if (support.normal[index] == 0) continue;
    Point& point = points_[index];
    point.normal_impulse += support.normal[index];
    point.tangent_impulse += support.tangent[index];
    push(point, turned({support.normal[index], support.tangent[index]}, normal_));
  }
}

Impulses Contact::impulses() const {
  const auto& [a, b] = points_;
  return {a.normal_impulse, a.tangent_impulse, b.normal_impulse, b.tangent_impulse};
}

void Contact::add(const Impulses& more) {
  for (std::size_t index = 0; index < count_; ++index) {
    const Vec impulse{more[2 * index], more[2 * index + 1]};
    points_[index].normal_impulse += impulse.x;
    points_[index].tangent_impulse += impulse.y;
    push(points_[index], turned(impulse, normal_));
  }
}

void Contact::solve() {
  if (count_ == 1 || !solve_both_points()) {
    for (Point& point : points()) {
      press(point, std::max(point.normal_impulse + (point.least_parting - parting(point)) / point.normal_give, 0.0));
    }
  }
  const Vec tangent = perpendicular(normal_);
  for (Point& point : points()) {
    const Number grip = friction_ * point.normal_impulse;
    if (grip == 0 && point.tangent_impulse == 0) continue;
    const Number sliding = tangent.dot(second_->velocity.at(point.second_arm) - first_->velocity.at(point.first_arm));
    const Number total = std::clamp(point.tangent_impulse - sliding / point.tangent_give, -grip, grip);
    push(point, tangent * (total - std::exchange(point.tangent_impulse, total)));
  }
}

/// Solving the two corners in turn would rock a box. This is exact: both bear, or one, or neither. Returns false if the
/// points are too alike to be told apart.
bool Contact::solve_both_points() {
  auto& [a, b] = points_;
  const Number determinant = a.normal_give * b.normal_give - coupling_ * coupling_;
  if (determinant < 1e-6 * a.normal_give * b.normal_give) return false;
  // The velocity that each would lack with no impulse at either.
  const Number lack_a = a.least_parting - parting(a) + a.normal_give * a.normal_impulse + coupling_ * b.normal_impulse;
  const Number lack_b = b.least_parting - parting(b) + b.normal_give * b.normal_impulse + coupling_ * a.normal_impulse;
  Number at_a = (b.normal_give * lack_a - coupling_ * lack_b) / determinant;
  Number at_b = (a.normal_give * lack_b - coupling_ * lack_a) / determinant;
  if (at_a < 0 || at_b < 0) {
    const Number alone = std::max(lack_a / a.normal_give, 0.0);
    const bool a_suffices = coupling_ * alone >= lack_b;
    at_a = a_suffices ? alone : 0;
    at_b = a_suffices ? 0 : std::max(lack_b / b.normal_give, 0.0);
  }
  press(a, at_a);
  press(b, at_b);
  return true;
}

void Contact::limit_progress(Number step) {
  const Number closing = normal_.dot(first_->velocity.linear - second_->velocity.linear) * step;
  if (closing <= room_) return;
  for (Rigid* rigid : {first_, second_}) {
    if (rigid->dynamic()) rigid->progress = std::min(rigid->progress, room_ / closing);
  }
}

void Contact::nudge_apart(Number step) {
  for (const Point& point : points()) {
    if (point.separation > 0) continue;
    const Number excess = -slop - point.separation - parting(point, &Rigid::nudge) - parting(point) * step;
    if (excess <= 0) continue;
    push(point, normal_ * (std::min(excess * share_nudged, fastest_nudge * step) / point.normal_give), &Rigid::nudge);
  }
}

bool Contact::plan_parting(Number step) {
  bool met = false;
  for (std::size_t index = 0; index < count_; ++index) {
    Point& point = points_[index];
    const Number travelled = -parting(point) * step;
    if (point.normal_impulse == 0 && point.separation - travelled > slop) {
      point.least_parting = any_parting;
      support_.normal[index] = 0;
      continue;
    }
    met = true;
    // The speed at the moment of impact comes from the energy, so a bounce is as high wherever in a step it falls.
    const Number gaining = -parting(point, &Rigid::acceleration);
    const Number at_first = -parting(point, &Rigid::unhindered) - gaining * (step / 2);
    point.struck = std::abs(at_first) > slowest_bounce;
    point.least_parting = 0;
    if (!point.struck) continue;
    const Number squared = at_first * at_first + 2 * gaining * std::max(travelled, 0.0);
    point.least_parting = restitution_ * (at_first > 0 ? std::sqrt(std::max(squared, 0.0)) : at_first);
  }
  return met;
}

/// A blow is no guide to the next step.
Support Contact::support() const {
  Support support;
  for (std::size_t index = 0; index < count_; ++index) {
    if (points_[index].struck) continue;
    support.normal[index] = points_[index].normal_impulse / 2;
    support.tangent[index] = points_[index].tangent_impulse / 2;
  }
  return support;
}

Touch Contact::touch() const {
  Number speed = 0;
  for (std::size_t index = 0; index < count_; ++index) {
    if (points_[index].least_parting != any_parting)
      speed = std::max(speed, -parting(points_[index], &Rigid::unhindered));
  }
  return {{first_->object, second_->object}, where_, normal_, speed};
}

}  // namespace troupe::physics
