#include "physics/solver/pairing.hpp"

#include <numeric>

namespace troupe::physics {
namespace {

/// Packed balls have three pairs each. Many more means that things were put inside one another.
constexpr std::size_t most_pairs_per_part = 16;
constexpr std::size_t spare_pairs = 100'000;

/// All that the part would pass over in this time.
inline Bounds swept(const Part& part, const Twist& velocity, Number time) {
  const Bounds now = part.shape.bounds();
  const Vec way = velocity.linear * time;
  const Number turn = std::min(std::abs(velocity.angular) * time, 2.0);
  return now.joined({now.low + way, now.high + way}).padded(turn * part.swing + contact_margin);
}

Bounds booking_for(const Part& part, const Rigid& rigid, Number time) {
  const Bounds bounds = swept(part, rigid.velocity + rigid.acceleration * (time / 2), time);
  return bounds.joined(swept(part, rigid.velocity, time)).padded(rigid.dynamic() ? part.thickness / 8 : 0);
}

bool reaches(const Part& plane, const Bounds& bounds) {
  const Vec normal = plane.shape.axis;
  const Vec lowest{normal.x > 0 ? bounds.low.x : bounds.high.x, normal.y > 0 ? bounds.low.y : bounds.high.y};
  return normal.dot(lowest - plane.shape.at) <= 0;
}

/// A plane that moves could get anywhere.
inline bool may_reach(const Space& space, Index plane, const Bounds& bounds) {
  const Rigid& rigid = space.rigid_of(plane);
  return reaches(space.parts[plane], bounds) || rigid.moving() || rigid.driven;
}

/// The pairs are mostly in the order of the supports, so each is first sought where the last one left off.
void recall(Space& space, std::span<const KeptSupport> supports) {
  if (supports.empty()) return;
  auto next = supports.begin();
  for (Pair& pair : space.pairs) {
    const KeptSupport sought{{space.name_of(pair.first), space.name_of(pair.second)}};
    const bool in_place =
        (next == supports.end() || !(*next < sought)) && (next == supports.begin() || next[-1] < sought);
    if (!in_place) next = std::lower_bound(supports.begin(), supports.end(), sought);
    if (next != supports.end() && next->parts == sought.parts) pair.support = next++->support;
  }
}

}  // namespace

void Pairing::begin_tick(Space& space, std::span<const KeptSupport> supports) {
  overflowed_ = false;
  space.pairs.clear();
  borrowed_.clear();
  list_hinged(space);
  book_all(space);
  const auto awake = Index(booked_.size());
  for (const Index plane : planes_) {
    for (Index part = 0; part < awake; ++part) {
      if (may_reach(space, plane, booked_[part]) && !space.parts[part].plane()) propose(space, plane, part);
    }
  }
  bookings_.pairs([&](Index one, Index other) {
    return space.parts[one].plane() || space.parts[other].plane() || propose(space, one, other);
  });
  for (Index part = 0; part < awake; ++part) pair_with_resting(space, part, {});
  sort_pairs(space);
  recall(space, supports);
}

void Pairing::list_hinged(const Space& space) {
  hinged_.clear();
  for (const Tie& tie : space.ties) {
    const auto& [object, to] = tie.link->terms.ends;
    if (tie.link->as<Hinge>() != nullptr && to) hinged_.emplace_back(std::minmax(object, to));
  }
  std::ranges::sort(hinged_);
}

void Pairing::book_all(const Space& space) {
  planes_.clear();
  booked_.clear();
  filters_.clear();
  for (const Part& part : space.parts) {
    if (part.plane()) planes_.push_back(Index(booked_.size()));
    booked_.push_back(booking_for(part, space.rigids[part.rigid], 1.0 / ticks_per_second));
    filters_.push_back(space.revision.has_a_tree_for_each_layer() ? part.filter : Filter());
  }
  bookings_.build(booked_, filters_);
}

bool Pairing::covers_step(const Space& space, Index part) const {
  const Part& moving = space.parts[part];
  return moving.plane() || booked_[part].contains(swept(moving, space.rigid_of(part).planned, space.step));
}

/// Bookings only grow, so the new pairs are just those that did not overlap before.
void Pairing::book_more(Space& space, Index part, Number time_left) {
  const Bounds more = booking_for(space.parts[part], space.rigid_of(part), time_left);
  const Bounds before = std::exchange(booked_[part], booked_[part].joined(more));
  bookings_.grow(part, more);
  if (overflowed_) return;
  const Bounds& after = booked_[part];
  bookings_.search(filters_[part], after, [&](Index other, const Bounds& bounds) {
    if (!bounds.overlaps(before) && other != part && !space.parts[other].plane()) propose(space, part, other);
  });
  for (const Index plane : planes_) {
    if (may_reach(space, plane, after) && !may_reach(space, plane, before)) propose(space, plane, part);
  }
  pair_with_resting(space, part, before);
}

/// A sleeper that could be pushed must be woken. Anything else is borrowed as it lies.
void Pairing::pair_with_resting(Space& space, Index part, const std::optional<Bounds>& before) {
  if (space.resting->part_count() == 0 || space.parts[part].rigid == Space::world) return;
  const Filter filter = space.parts[part].filter;
  const bool plane = space.parts[part].plane();
  const Bounds& area = plane ? everywhere : booked_[part];
  const auto visit = [&](const StillPart& still, const Bounds& bounds, const Resting::Resident& resident) {
    const auto meets = [&](const Bounds& booked) {
      if (still.part.plane()) return !plane && reaches(still.part, booked);
      return plane ? may_reach(space, part, bounds) : bounds.overlaps(booked);
    };
    if (!meets(area) || (before && meets(*before)) || are_kin(space.rigid_of(part), still.object, still.family)) return;
    if (resident.island && !still.part.sensor && !space.parts[part].sensor) {
      space.disturbed.push_back(still.object);
    } else {
      propose(space, part, borrow(space, still));
    }
  };
  space.resting->search_where(
      filter, [&](const Bounds& bounds) { return bounds.overlaps(area); }, visit);
}

Index Pairing::borrow(Space& space, const StillPart& still) {
  const auto [entry, is_new] = borrowed_.try_emplace(&still, Index(space.parts.size()));
  if (is_new) {
    space.parts.emplace_back(still.part).rigid = Index(space.rigids.size());
    space.rigids.push_back({.object = still.object, .family = still.family, .first_part = entry->second});
  }
  return entry->second;
}

bool Pairing::are_kin(const Rigid& rigid, Ref object, Ref family) const {
  return rigid.family == family ||
         std::ranges::binary_search(hinged_, std::pair<Ref, Ref>(std::minmax(rigid.object, object)));
}

/// Returns false if there is no room for more.
bool Pairing::propose(Space& space, Index one, Index other) {
  if (!space.parts[one].filter.meets(space.parts[other].filter)) return true;
  if (are_kin(space.rigid_of(one), space.rigid_of(other).object, space.rigid_of(other).family)) return true;
  overflowed_ = space.pairs.size() >= spare_pairs + most_pairs_per_part * space.parts.size();
  if (overflowed_) return false;
  space.pairs.push_back(space.name_of(one) < space.name_of(other) ? Pair{one, other} : Pair{other, one});
  return true;
}

/// By counting, as each part has only a few.
void Pairing::sort_pairs(Space& space) {
  std::swap(unsorted_, space.pairs);
  space.pairs.resize(unsorted_.size());
  std::vector<Index> starts(space.parts.size() + 1);
  for (const Pair& pair : unsorted_) ++starts[pair.first];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  for (const Pair& pair : unsorted_) space.pairs[--starts[pair.first]] = pair;
  for (Index part = 0; part < space.parts.size(); ++part) {
    if (starts[part + 1] - starts[part] < 2) continue;
    std::ranges::sort(space.pairs.begin() + starts[part], space.pairs.begin() + starts[part + 1], {}, &Pair::second);
  }
}

}  // namespace troupe::physics
