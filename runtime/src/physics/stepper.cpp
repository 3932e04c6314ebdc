#include "physics/stepper.hpp"

namespace troupe::physics {
namespace {

/// In metres or radians a second.
constexpr Number runaway_speed = 1e6;
/// How long a chain of blows is followed within one step.
constexpr int most_replans = 4;

void kick(Rigid& rigid, Number time) {
  rigid.velocity = rigid.velocity + rigid.acceleration * time;
  if (rigid.velocity.below(runaway_speed)) return;
  rigid.velocity = rigid.acceleration = {};
  rigid.ran_away = true;
}

void drift(Space& space, Index index) {
  Rigid& rigid = space.rigids[index];
  const Twist movement =
      rigid.velocity * (space.step * std::exchange(rigid.progress, 1)) + std::exchange(rigid.nudge, {});
  rigid.position = rigid.position + movement.linear;
  rigid.angle += movement.angular;
  if (rigid.body == nullptr) return;
  space.each_part(index, [&](Index part) { space.parts[part].shape = space.parts[part].after(rigid, 0); });
}

/// True if contacts have sent the rigid so far off course that it may hit something else.
bool has_strayed(const Space& space, Index index) {
  const Twist change = (space.rigids[index].velocity - space.rigids[index].planned) * space.step;
  const Number astray = std::abs(change.linear.x) + std::abs(change.linear.y);
  bool strayed = false;
  space.each_part(index, [&](Index part) {
    strayed = strayed || astray + std::abs(change.angular) * space.parts[part].swing > space.parts[part].thickness / 2;
  });
  return strayed;
}

void note_touch(Space& space, Pair& pair, const Touch& touch) {
  pair.touched = true;
  space.touches.push_back(touch);
}

/// For parts that cannot push each other: sensors, and what is immovable or paused.
void note_overlap(Space& space, Pair& pair, const Manifold& manifold) {
  if (pair.touched || manifold.separation > slop) return;
  const Index first = space.parts[pair.first].rigid;
  const Index second = space.parts[pair.second].rigid;
  const bool second_nearer = manifold.count == 2 && manifold.points[1].separation < manifold.points[0].separation;
  const Number speed = manifold.normal.dot(space.rigids[first].planned.linear - space.rigids[second].planned.linear);
  note_touch(space, pair,
             {first, second, manifold.points[second_nearer ? 1 : 0].at, manifold.normal, std::max(speed, 0.0)});
}

}  // namespace

Stepper::Stepper(const Settings& settings)
    : steps_((settings.rate + ticks_per_second - 1) / ticks_per_second), iterations_(settings.iterations) {}

void Stepper::play_tick(Space& space, Loads& loads) {
  space.step = 1.0 / Number(ticks_per_second * steps_);
  space.touches.clear();
  loads.apply_impulses();
  // Objects may have changed anything, so nothing of the last tick's acceleration is kept.
  loads.accelerate(0);
  pairing_.begin_tick(space);
  for (Int left = steps_; left > 0; --left) {
    const Number time_left = space.step * Number(left);
    // A crowd outgrows the cache, so each walk over it does all that it can.
    space.each_rigid([&](Index index) {
      kick(space.rigids[index], space.step / 2);
      space.rigids[index].unhindered = space.rigids[index].velocity;
      plan(space, index, time_left);
    });
    approach(space, time_left);
    keep_those_that_met(space);
    space.each_rigid([&](Index index) { drift(space, index); });
    // Drag must see the velocity at the end of the step, or the error would be of the first order.
    loads.accelerate(space.step / 2);
    for (const Index index : loads.loaded()) kick(space.rigids[index], space.step / 2);
    part(space);
  }
  pairing_.end_tick(space);
}

/// Takes the rigid's velocity as its plan for the step, and pairs it with whatever lies that way.
void Stepper::plan(Space& space, Index rigid, Number time_left) {
  space.rigids[rigid].planned = space.rigids[rigid].velocity;
  space.each_part(rigid, [&](Index part) { pairing_.cover_step(space, part, time_left); });
}

/// Finds velocities with which the drift takes nothing into anything else.
void Stepper::approach(Space& space, Number time_left) {
  contacts_.clear();
  for (int round = 0; round <= most_replans; ++round) {
    for (const Index rigid : strays_) plan(space, rigid, time_left);
    find_contacts(space, round == 0);
    solve_contacts();
    find_strays(space);
    if (strays_.empty()) return;
  }
  // Nobody has looked where these are going, so they wait for the next step.
  for (const Index rigid : std::exchange(strays_, {})) {
    space.rigids[rigid].progress = 0;
    space.rigids[rigid].off_plan = false;
  }
}

void Stepper::find_contacts(Space& space, bool for_everyone) {
  space.each_pair([&](Index index) {
    Pair& pair = space.pairs[index];
    const Part& first = space.parts[pair.first];
    const Part& second = space.parts[pair.second];
    const Rigid& a = space.rigids[first.rigid];
    const Rigid& b = space.rigids[second.rigid];
    if (!for_everyone && (pair.in_contact || !(a.off_plan || b.off_plan))) return;
    pair.in_contact = false;
    const std::optional<Meeting> meeting = foresee(space, first, second);
    if (!meeting) {
      pair.support = {};
    } else if (first.sensor || second.sensor || !(a.dynamic() || b.dynamic())) {
      note_overlap(space, pair, meeting->manifold);
    } else {
      contacts_.emplace_back(space, index, *meeting);
      pair.in_contact = true;
    }
  });
}

void Stepper::find_strays(Space& space) {
  for (const Index rigid : strays_) space.rigids[rigid].off_plan = false;
  strays_.clear();
  for (const Contact& contact : contacts_) {
    for (const Index index : contact.rigids(space)) {
      Rigid& rigid = space.rigids[index];
      if (!rigid.dynamic() || rigid.off_plan || !has_strayed(space, index)) continue;
      rigid.off_plan = true;
      strays_.push_back(index);
    }
  }
  std::ranges::sort(strays_);
}

void Stepper::solve_contacts() {
  for (Int pass = 0; pass < iterations_; ++pass) {
    for (Contact& contact : contacts_) contact.solve();
  }
}

void Stepper::keep_those_that_met(Space& space) {
  std::size_t kept = 0;
  for (Contact& contact : contacts_) {
    Pair& pair = space.pairs[contact.pair()];
    contact.limit_progress(space.step);
    contact.nudge_apart(space.step);
    pair.support = {};
    if (!contact.plan_parting(space.step)) continue;
    if (!pair.touched) note_touch(space, pair, contact.touch(space));
    contacts_[kept++] = contact;
  }
  contacts_.erase(contacts_.begin() + std::ptrdiff_t(kept), contacts_.end());
}

/// Gives what has met the velocities to bounce, slide or rest with.
void Stepper::part(Space& space) {
  for (Contact& contact : contacts_) contact.resume_support();
  solve_contacts();
  for (const Contact& contact : contacts_) space.pairs[contact.pair()].support = contact.support();
}

}  // namespace troupe::physics
