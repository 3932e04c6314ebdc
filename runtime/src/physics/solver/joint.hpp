// A hinge, a rod or a rope in one tick, and the impulses that it gives.
//
// Like a contact, it acts after each kick. First it finds the velocities with which the drift, arcs and all, ends with
// the joint whole; then it takes away any that would pull it apart. So a pendulum keeps its energy.
#pragma once

#include "physics/solver/contact.hpp"

namespace troupe::physics {

class Joint {
 public:
  Joint(Space& space, const Tie& tie);

  /// After the first kick, where only the first call counts, and after the second. Each starts from the support that
  /// the joint had.
  void begin_approach();
  void begin_parting();
  /// One pass towards the velocities that this half of the step asks for.
  void solve();
  void end_step() { support_ = impulse_ / 2; }
  void keep_support() const { link_->support = support_; }

  Impulses impulses() const { return {impulse_.x, impulse_.y}; }
  void add(const Impulses& more) { press(impulse_ + Vec{more[0], more[1]}); }
  Number give() const { return give(axis_, axis_); }
  std::array<Rigid*, 2> rigids() const { return {ends_[0].rigid, ends_[1].rigid}; }

 private:
  struct End {
    Rigid* rigid;
    Vec at;
    Vec arm;  ///< `at`, turned as the rigid now is.
  };

  void aim();
  Vec span_after(Number time) const;
  Vec error_in(Vec span) const;
  Vec excess_velocity() const;
  Number give(Vec way, Vec other_way) const;
  void press(Vec total);

  Link* link_;
  std::array<End, 2> ends_;
  const DistanceJoint* distance_;  ///< Null for a hinge.
  Number step_;
  bool approaching_ = false;
  bool slack_ = false;

  /// These are along the axis and across it. A hinge's is the world's x, and a distance joint uses nothing across.
  Vec axis_{1, 0};
  Vec allowed_error_;
  Vec impulse_;
  Vec support_;
};

}  // namespace troupe::physics
