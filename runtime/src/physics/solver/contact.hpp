// Two parts that press on each other in one step, and the impulses between them.
//
// A step kicks, drifts and kicks again, and a contact acts after each kick, as in the RATTLE method. First it slows the
// bodies just enough that the drift ends with them touching. Then it gives them the velocities to part with.
#pragma once

#include "physics/solver/meeting.hpp"

namespace troupe::physics {

/// All that a contact or a joint has given so far in this step, in an order of its own.
using Impulses = std::array<Number, 4>;

class Contact {
 public:
  /// It changes nothing, so any thread may make one.
  Contact(Space& space, Index pair, const Meeting& meeting);

  /// Starts from the support that the pair had. Only the first call counts.
  void warm_start() {
    if (!std::exchange(started_, true)) apply(support_);
  }
  /// One pass towards the velocities that this half of the step asks for.
  void solve();
  /// Shortens the drift of a body that the impulses have not kept from going through.
  void limit_progress(Number step);
  /// Eases an overlap by moving the bodies, which unlike pushing them adds no speed.
  void nudge_apart(Number step);
  /// Before the second kick. Returns false if the parts did not meet after all.
  bool plan_parting(Number step);
  /// After the second kick.
  void resume_support() { apply(support_); }
  Support support() const;
  Touch touch() const;

  Impulses impulses() const;
  void add(const Impulses& more);
  Number give() const { return points_[0].normal_give; }

  Index pair() const { return pair_; }
  std::array<Rigid*, 2> rigids() const { return {first_, second_}; }
  /// These three are as the meeting had them.
  Vec normal() const { return normal_; }
  Number time() const { return time_; }
  Number separation() const { return separation_; }

 private:
  struct Point {
    Vec first_arm;
    Vec second_arm;
    Number separation = 0;
    Number normal_give = 0;  ///< The change in velocity for each unit of impulse.
    Number tangent_give = 0;
    Number least_parting = 0;  ///< The lowest velocity along the normal that is allowed.
    Number normal_impulse = 0;
    Number tangent_impulse = 0;
    bool struck = false;
  };

  std::span<Point> points() { return {points_.data(), count_}; }
  Number parting(const Point& point, Twist Rigid::*motion = &Rigid::velocity) const;
  Number give(const Point& one, const Point& other, Vec way) const;
  void push(const Point& point, Vec impulse, Twist Rigid::*motion = &Rigid::velocity);
  void press(Point& point, Number total);
  void apply(const Support& support);
  bool solve_both_points();

  Rigid* first_;
  Rigid* second_;
  Vec normal_;
  Number friction_;
  Number coupling_ = 0;  ///< The give at one point for an impulse at the other.
  std::size_t count_;
  std::array<Point, 2> points_;
  Number restitution_;
  Number room_ = 0;  ///< How far the centres may close in.
  Vec where_;
  Number time_;
  Number separation_;
  Support support_;
  Index pair_;
  bool started_ = false;
};

}  // namespace troupe::physics
