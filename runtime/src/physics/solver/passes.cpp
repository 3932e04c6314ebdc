#include "physics/solver/passes.hpp"

namespace troupe::physics {
namespace {

/// An island is solved once a pass changes no velocity by more than this.
constexpr Number settled_speed = 1e-4;
/// The most passes that an island may take are `iterations` times its patience.
constexpr Number least_patience = 4;
constexpr Number most_patience = 64;
/// A small island can afford more patience than a great heap: this much, shared among its constraints.
constexpr Number spare_patience = 2000;

/// Riders then catch up with whatever that has done to their carriers.
template <class Visit>
void each_constraint(const Island& island, Visit visit) {
  for (Joint* joint : island.joints) visit(*joint);
  for (Contact* contact : island.contacts) visit(*contact);
  for (const Rider* rider : island.riders) rider->keep_pace();
}

/// Uneven masses and joints are what need it.
Number patience_with(const Island& island) {
  const Number afforded = std::clamp(spare_patience / Number(island.size()), least_patience, most_patience);
  if (afforded == least_patience || !island.joints.empty()) return afforded;
  Number lightest = 0;
  Number heaviest = endless;
  for (const Contact* contact : island.contacts) {
    for (const Rigid* rigid : contact->rigids()) {
      if (!rigid->dynamic()) continue;
      lightest = std::max(lightest, rigid->inverse_mass);
      heaviest = std::min(heaviest, rigid->inverse_mass);
    }
  }
  return std::min(least_patience * std::sqrt(lightest / heaviest), afforded);
}

}  // namespace

void Passes::solve(const Island& island, Int iterations, Revision revision) {
  const bool simple = island.contacts.size() < 2 && island.joints.empty();
  if (simple || !revision.refines()) {
    for (Int pass = 0; pass < iterations; ++pass) each_constraint(island, [](auto& constraint) { constraint.solve(); });
    return;
  }
  trends_.assign(island.size(), {});
  Progress progress = measured_pass(island);
  Number momentum = 0;
  for (auto left = Int(Number(iterations) * patience_with(island)); --left > 0;) {
    if (!(progress.worst > settled_speed * settled_speed)) return;
    steer(island, momentum);
    const Progress before = std::exchange(progress, measured_pass(island));
    // A rise means that contacts have opened or closed, and the old heading is no guide.
    momentum = progress.energy < before.energy ? progress.energy / before.energy : 0;
  }
}

Passes::Progress Passes::measured_pass(const Island& island) {
  Progress progress;
  auto trend = trends_.begin();
  each_constraint(island, [&](auto& constraint) {
    const Impulses before = constraint.impulses();
    constraint.solve();
    Impulses& change = trend++->change;
    std::ranges::transform(constraint.impulses(), before, change.begin(), std::minus());
    const Number energy = std::inner_product(change.begin(), change.end(), change.begin(), 0.0) * constraint.give();
    progress.energy += energy;
    progress.worst = std::max(progress.worst, energy * constraint.give());
  });
  return progress;
}

/// Goes on a little further the way that the impulses have been going. The next pass puts right any that overstep.
void Passes::steer(const Island& island, Number momentum) {
  auto trend = trends_.begin();
  each_constraint(island, [&](auto& constraint) {
    auto& [change, heading] = *trend++;
    for (Number& each : heading) each *= momentum;
    if (momentum > 0) constraint.add(heading);
    std::ranges::transform(heading, change, heading.begin(), std::plus());
  });
}

}  // namespace troupe::physics
