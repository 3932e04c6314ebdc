#include "physics/solver/stepper.hpp"

namespace troupe::physics {
namespace {

/// In metres or radians a second.
constexpr Number runaway_speed = 1e6;
constexpr Index rigids_in_a_job = 1024;
constexpr Index pairs_in_a_job = 512;
/// Any fewer are done before another thread has woken.
constexpr std::size_t fewest_jobs_shared = 4;

inline void kick(Rigid& rigid, Number time) {
  rigid.velocity = rigid.velocity + rigid.acceleration * time;
  if (rigid.velocity.below(runaway_speed)) return;
  rigid.velocity = rigid.acceleration = {};
  rigid.ran_away = true;
}

/// True if the solver has sent the rigid so far off course that it may hit something else.
bool has_strayed(const Space& space, const Rigid& rigid) {
  const Twist change = (rigid.velocity - rigid.planned) * space.step;
  const Number astray = std::abs(change.linear.x) + std::abs(change.linear.y);
  bool strayed = false;
  space.each_part(space.index_of(rigid), [&](Index part) {
    strayed = strayed || astray + std::abs(change.angular) * space.parts[part].swing > space.parts[part].thickness / 2;
  });
  return strayed;
}

/// For parts that cannot push each other: sensors, and what is immovable or paused.
Touch overlap_of(const Rigid& first, const Rigid& second, const Manifold& manifold) {
  const bool second_nearer = manifold.count == 2 && manifold.points[1].separation < manifold.points[0].separation;
  const Number speed = manifold.normal.dot(first.planned.linear - second.planned.linear);
  return {
      {first.object, second.object}, manifold.points[second_nearer ? 1 : 0].at, manifold.normal, std::max(speed, 0.0)};
}

/// Calls `keep` once for each contact, in order.
template <class Keep>
void sift(std::span<Contact*>& contacts, Keep keep) {
  std::size_t kept = 0;
  for (Contact* contact : contacts) {
    if (keep(*contact)) contacts[kept++] = contact;
  }
  contacts = contacts.first(kept);
}

}  // namespace

Stepper::Stepper(Space& space, Workspace& workspace, Tables& tables, const Settings& settings, Warnings& warnings)
    : space_(space),
      work_(workspace),
      tables_(tables),
      warnings_(warnings),
      steps_((settings.rate + ticks_per_second - 1) / ticks_per_second),
      iterations_(settings.iterations),
      loads_(space, tables, settings.forces, warnings) {
  space.step = 1.0 / Number(ticks_per_second * steps_);
  space.touches.clear();
  space.disturbed.clear();
  for (const Tie& tie : space.ties) {
    const auto& [first, second] = tie.ends;
    const bool is_joint = tie.link->as<Hinge>() != nullptr || tie.link->as<DistanceJoint>() != nullptr;
    const bool can_give = space.rigids[first.rigid].dynamic() || space.rigids[second.rigid].dynamic();
    if (is_joint && can_give && first.rigid != second.rigid) joints_.emplace_back(space, tie);
  }
}

void Stepper::play_tick(std::span<const KeptSupport> supports) {
  loads_.apply_impulses();
  // Objects may have changed anything, so nothing of the last tick's acceleration is kept.
  loads_.accelerate(0);
  work_.pairing.begin_tick(space_, supports);
  if (!space_.disturbed.empty()) return;
  for (Int left = steps_; left > 0; --left) {
    const Number time_left = space_.step * Number(left);
    kick_and_plan(time_left);
    approach(time_left);
    each_island([&](Island& island, Desk& desk) { keep_those_that_met(island, desk); });
    drift();
    // Drag must see the velocity at the end of the step, or the error would be of the first order.
    loads_.accelerate(space_.step / 2);
    for (const Index index : loads_.loaded()) kick(space_.rigids[index], space_.step / 2);
    each_island([&](const Island& island, Desk& desk) { part(island, desk); });
  }
  if (!space_.disturbed.empty()) return;
  for (const Joint& joint : joints_) joint.keep_support();
  if (work_.pairing.overflowed())
    warnings_.give(tables_, {}, "too many shapes lie inside one another; some do not collide");
}

/// Calls job(number, its desk) for each, and then gathers what they have left there.
template <class Job>
void Stepper::share(std::size_t jobs, Job job) {
  if (work_.desks.size() < jobs) work_.desks.resize(jobs);
  const auto at_its_desk = [&](std::size_t number) { job(number, work_.desks[number]); };
  if (jobs >= fewest_jobs_shared) {
    tables_.in_parallel(jobs, at_its_desk);
  } else {
    for (std::size_t number = 0; number < jobs; ++number) at_its_desk(number);
  }
  found_.clear();
  for (Desk& desk : std::span(work_.desks).first(jobs)) {
    found_.insert(found_.end(), desk.found.begin(), desk.found.end());
    space_.touches.insert(space_.touches.end(), desk.touches.begin(), desk.touches.end());
    desk.found.clear();
    desk.touches.clear();
  }
}

template <class Job>
void Stepper::share_runs(std::size_t count, Index grain, Job job) {
  const std::size_t jobs = std::max(count / grain, std::size_t{1});
  share(jobs, [&](std::size_t number, Desk& desk) {
    job(Run{Index(count * number / jobs), Index(count * (number + 1) / jobs)}, desk);
  });
}

template <class Visit>
void Stepper::each_island(Visit visit) {
  const std::span<const Run> runs = work_.islands.runs();
  share(runs.size(), [&](std::size_t number, Desk& desk) {
    for (Island& island : work_.islands.in(runs[number])) visit(island, desk);
  });
}

/// Each rigid takes its velocity as its plan for the step, and is paired with whatever lies that way.
void Stepper::kick_and_plan(Number time_left) {
  share_runs(space_.awake, rigids_in_a_job, [&](Run run, Desk& desk) {
    space_.each_rigid(run, [&](Index index) {
      Rigid& rigid = space_.rigids[index];
      kick(rigid, space_.step / 2);
      rigid.planned = rigid.unhindered = rigid.velocity;
      space_.each_part(index, [&](Index part) {
        if (!work_.pairing.covers_step(space_, part)) desk.found.push_back(part);
      });
    });
  });
  for (const Index part : found_) work_.pairing.book_more(space_, part, time_left);
  for (const Rider& rider : space_.riders) {
    rider.keep_pace();
    rider.rigid->unhindered = rider.rigid->velocity;
    replan(space_.index_of(*rider.rigid), time_left);
  }
}

void Stepper::replan(Index rigid, Number time_left) {
  space_.rigids[rigid].planned = space_.rigids[rigid].velocity;
  space_.each_part(rigid, [&](Index part) {
    if (!work_.pairing.covers_step(space_, part)) work_.pairing.book_more(space_, part, time_left);
  });
}

/// Finds velocities with which the drift takes nothing into anything else.
void Stepper::approach(Number time_left) {
  work_.contacts.clear();
  std::vector<Index> strays;
  for (std::size_t round = 0; round <= most_replans; ++round) {
    for (const Index rigid : strays) replan(rigid, time_left);
    find_contacts(round);
    for (const Index rigid : strays) space_.rigids[rigid].off_plan = false;
    work_.islands.find(space_, work_.contacts, joints_);
    each_island([&](Island& island, Desk& desk) { solve_approach(island, desk); });
    if (found_.empty()) return;
    strays = found_;
    std::ranges::sort(strays);
  }
  // Nobody has looked where these are going, so they wait for the next step.
  for (const Index rigid : strays) {
    space_.rigids[rigid].progress = 0;
    space_.rigids[rigid].off_plan = false;
  }
}

/// After the first round, only for those who are off their plans.
void Stepper::find_contacts(std::size_t round) {
  std::erase_if(work_.contacts, [&](const Contact* contact) { return !space_.pairs[contact->pair()].in_contact; });
  for (Desk& desk : work_.desks) desk.contacts[round].clear();
  share_runs(space_.pairs.size(), pairs_in_a_job, [&](Run run, Desk& desk) {
    space_.each_pair(run, [&](Index index) {
      const Pair& pair = space_.pairs[index];
      if (round == 0 ||
          (!pair.in_contact && (space_.rigid_of(pair.first).off_plan || space_.rigid_of(pair.second).off_plan)))
        find_contact(index, desk.contacts[round], desk.touches);
    });
  });
  for (Desk& desk : work_.desks) {
    for (Contact& contact : desk.contacts[round]) work_.contacts.push_back(&contact);
  }
}

void Stepper::find_contact(Index index, std::vector<Contact>& contacts, std::vector<Touch>& touches) {
  Pair& pair = space_.pairs[index];
  const Part& first = space_.parts[pair.first];
  const Part& second = space_.parts[pair.second];
  const Rigid& a = space_.rigids[first.rigid];
  const Rigid& b = space_.rigids[second.rigid];
  const bool sensed = first.sensor || second.sensor;
  pair.in_contact = false;
  const std::optional<Meeting> meeting = foresee(space_, first, second);
  if (!meeting || (!sensed && passes_one_way(space_, pair, meeting->manifold))) {
    pair.support = {};
  } else if (!sensed && (a.dynamic() || b.dynamic())) {
    contacts.emplace_back(space_, index, *meeting);
    pair.in_contact = true;
  } else if (meeting->manifold.separation <= slop && !std::exchange(pair.touched, true)) {
    touches.push_back(overlap_of(a, b, meeting->manifold));
  }
}

/// Leaves on the desk those that it has sent off their plans.
void Stepper::solve_approach(Island& island, Desk& desk) {
  if (space_.revision.smooths_seams() && island.contacts.size() > 1 && desk.seams.smooth(space_, island.contacts))
    sift(island.contacts, [&](const Contact& contact) { return space_.pairs[contact.pair()].in_contact; });
  for (Joint* joint : island.joints) joint->begin_approach();
  for (Contact* contact : island.contacts) contact->warm_start();
  desk.passes.solve(island, iterations_, space_.revision);

  const auto look_at = [&](Rigid* rigid) {
    if (!rigid->driven || rigid->off_plan || !has_strayed(space_, *rigid)) return;
    rigid->off_plan = true;
    desk.found.push_back(space_.index_of(*rigid));
  };
  for (const Contact* contact : island.contacts) std::ranges::for_each(contact->rigids(), look_at);
  for (const Joint* joint : island.joints) std::ranges::for_each(joint->rigids(), look_at);
  for (const Rider* rider : island.riders) look_at(rider->rigid);
}

void Stepper::keep_those_that_met(Island& island, Desk& desk) {
  sift(island.contacts, [&](Contact& contact) {
    Pair& pair = space_.pairs[contact.pair()];
    contact.limit_progress(space_.step);
    contact.nudge_apart(space_.step);
    pair.support = {};
    if (!contact.plan_parting(space_.step)) return false;
    if (!std::exchange(pair.touched, true)) desk.touches.push_back(contact.touch());
    return true;
  });
}

void Stepper::drift() {
  share_runs(space_.awake, rigids_in_a_job, [&](Run run, Desk& /*desk*/) {
    space_.each_rigid(run, [&](Index index) {
      Rigid& rigid = space_.rigids[index];
      const Twist movement =
          rigid.velocity * (space_.step * std::exchange(rigid.progress, 1)) + std::exchange(rigid.nudge, {});
      rigid.position = rigid.position + movement.linear;
      rigid.angle += movement.angular;
      if (rigid.body != nullptr || rigid.rides) space_.place_parts(index);
    });
  });
  for (const auto& [rigid, carrier, offset] : space_.riders) {
    rigid->position = carrier->position + offset;
    space_.place_parts(space_.index_of(*rigid));
  }
}

/// Gives what has met the velocities to bounce, slide or rest with.
void Stepper::part(const Island& island, Desk& desk) {
  for (Joint* joint : island.joints) joint->begin_parting();
  for (Contact* contact : island.contacts) contact->resume_support();
  desk.passes.solve(island, iterations_, space_.revision);
  for (Joint* joint : island.joints) joint->end_step();
  for (const Contact* contact : island.contacts) space_.pairs[contact->pair()].support = contact->support();
}

}  // namespace troupe::physics
