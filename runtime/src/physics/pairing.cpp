#include "physics/pairing.hpp"

#include <bit>

#include <numeric>

namespace troupe::physics {
namespace {

/// Packed balls have three pairs each. Many more means that things were put inside one another.
constexpr std::size_t most_pairs_per_part = 16;
constexpr std::size_t spare_pairs = 100'000;

constexpr Index no_part = std::numeric_limits<Index>::max();

std::uint64_t rank_of(Index first, Index second) { return std::uint64_t{first} << 32 | second; }
bool ranks_lower(const Pair& a, const Pair& b) { return rank_of(a.first, a.second) < rank_of(b.first, b.second); }

/// All that the part would pass over in this time.
Bounds swept(const Part& part, const Twist& velocity, Number time) {
  const Bounds now = part.shape.bounds();
  const Vec way = velocity.linear * time;
  const Number turn = std::min(std::abs(velocity.angular) * time, 2.0);
  return now.joined({now.low + way, now.high + way}).padded(turn * part.swing + contact_margin);
}

Bounds booking_for(const Part& part, const Rigid& rigid, Number time) {
  const Bounds bounds = swept(part, rigid.velocity + rigid.acceleration * (time / 2), time);
  return bounds.joined(swept(part, rigid.velocity, time)).padded(rigid.dynamic() ? part.thickness / 8 : 0);
}

/// A plane that moves could get anywhere.
bool reaches_plane(const Space& space, const Part& plane, const Bounds& bounds) {
  const Vec normal = plane.shape.axis;
  const Vec lowest{normal.x > 0 ? bounds.low.x : bounds.high.x, normal.y > 0 ? bounds.low.y : bounds.high.y};
  return normal.dot(lowest - plane.shape.at) <= 0 || space.rigids[plane.rigid].moving();
}

}  // namespace

void Pairing::begin_tick(Space& space) {
  overflowed_ = false;
  space.pairs.clear();
  planes_.clear();
  booked_.clear();
  for (const Part& part : space.parts) {
    if (part.plane()) planes_.push_back(Index(booked_.size()));
    booked_.push_back(booking_for(part, space.rigids[part.rigid], 1.0 / ticks_per_second));
  }
  for (const Index plane : planes_) {
    for (Index part = 0; part < space.parts.size(); ++part) {
      if (reaches_plane(space, space.parts[plane], booked_[part]) && !space.parts[part].plane())
        propose(space, plane, part);
    }
  }
  bookings_.build(booked_);
  bookings_.pairs([&](Index one, Index other) {
    return space.parts[one].plane() || space.parts[other].plane() || propose(space, one, other);
  });
  sort_pairs(space);
  recall_support(space);
}

void Pairing::cover_step(Space& space, Index part, Number time_left) {
  const Part& moving = space.parts[part];
  const Rigid& rigid = space.rigids[moving.rigid];
  if (moving.plane() || booked_[part].contains(swept(moving, rigid.planned, space.step))) return;
  book_more(space, part, booking_for(moving, rigid, time_left));
}

/// Bookings only grow, so the new pairs are just those that did not overlap before.
void Pairing::book_more(Space& space, Index part, const Bounds& more) {
  const Bounds before = std::exchange(booked_[part], booked_[part].joined(more));
  bookings_.grow(part, more);
  if (overflowed_) return;
  const Bounds& after = booked_[part];
  bookings_.search(after, [&](Index other, const Bounds& bounds) {
    if (!bounds.overlaps(before) && other != part && !space.parts[other].plane()) propose(space, part, other);
  });
  for (const Index plane : planes_) {
    const Part& face = space.parts[plane];
    if (reaches_plane(space, face, after) && !reaches_plane(space, face, before)) propose(space, plane, part);
  }
}

/// Returns false if there is no room for more.
bool Pairing::propose(Space& space, Index one, Index other) {
  const Part& a = space.parts[one];
  const Part& b = space.parts[other];
  if (a.rigid == b.rigid || (a.layer & b.ignores) != 0 || (b.layer & a.ignores) != 0) return true;
  if (!a.of_a_body && !b.of_a_body) return true;
  overflowed_ = space.pairs.size() >= spare_pairs + most_pairs_per_part * space.parts.size();
  if (!overflowed_) space.pairs.push_back({std::min(one, other), std::max(one, other)});
  return !overflowed_;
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
    std::sort(space.pairs.begin() + starts[part], space.pairs.begin() + starts[part + 1], ranks_lower);
  }
}

/// Names and pairs are both in order, in both ticks, so each takes one walk.
void Pairing::recall_support(Space& space) const {
  if (earlier_pairs_.empty()) return;
  std::vector<Index> renumbered(earlier_names_.size(), no_part);
  for (Index earlier = 0, part = 0; earlier < earlier_names_.size() && part < space.parts.size();) {
    const Rigid& rigid = space.rigids[space.parts[part].rigid];
    const Name name{rigid.object, part - rigid.first_part};
    if (name == earlier_names_[earlier]) renumbered[earlier] = part;
    ++(name < earlier_names_[earlier] ? part : earlier);
  }
  auto pair = space.pairs.begin();
  for (const Pair& earlier : earlier_pairs_) {
    const Pair sought{renumbered[earlier.first], renumbered[earlier.second]};
    if (sought.first == no_part || sought.second == no_part) continue;
    while (pair != space.pairs.end() && ranks_lower(*pair, sought)) ++pair;
    if (pair != space.pairs.end() && !ranks_lower(sought, *pair)) pair->support = earlier.support;
  }
}

void Pairing::end_tick(const Space& space) {
  earlier_names_.clear();
  space.each_rigid([&](Index index) {
    const Rigid& rigid = space.rigids[index];
    space.each_part(index, [&](Index part) { earlier_names_.emplace_back(rigid.object, part - rigid.first_part); });
  });
  earlier_pairs_.clear();
  const auto supported = [](const Pair& pair) { return pair.support.normal[0] + pair.support.normal[1] > 0; };
  std::ranges::copy_if(space.pairs, std::back_inserter(earlier_pairs_), supported);
  sort_latecomers(earlier_pairs_, ranks_lower);
}

std::uint64_t Pairing::digest(const Snapshot& world) const {
  std::uint64_t digest = 0;
  for (const Pair& pair : earlier_pairs_) {
    for (const Index part : {pair.first, pair.second}) {
      digest = folded(folded(digest, earlier_names_[part].first, world), earlier_names_[part].second);
    }
    for (const auto bits : std::bit_cast<std::array<std::uint64_t, 4>>(pair.support)) digest = folded(digest, bits);
  }
  return digest;
}

}  // namespace troupe::physics
