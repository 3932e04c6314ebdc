// Keeps the list of parts that may meet. Each part books the room that it should need for the tick, and two whose
// bookings overlap are a pair. One that is knocked off course books more, so the list is never short.
#pragma once

#include "physics/space.hpp"

namespace troupe::physics {

/// Contacts are made from this far, so that one which rests is never lost.
inline constexpr Number contact_margin = 4 * slop;

class Pairing {
 public:
  void begin_tick(Space& space);
  /// Makes sure of the pairs for the coming step, for a part that keeps to its plan.
  void cover_step(Space& space, Index part, Number time_left);
  /// Keeps the support of each pair for the next tick.
  void end_tick(const Space& space);
  /// True if pairs were left out in this tick, to bound time and memory.
  bool overflowed() const { return overflowed_; }

  /// Of the support that is kept.
  std::uint64_t digest(const Snapshot& world) const;

 private:
  /// A part's identity from tick to tick: its object, and its number among that one's parts.
  using Name = std::pair<Ref, Index>;

  void book_more(Space& space, Index part, const Bounds& more);
  bool propose(Space& space, Index one, Index other);
  void sort_pairs(Space& space);
  void recall_support(Space& space) const;

  BroadPhase bookings_;         ///< By part. Planes have none that matter.
  std::vector<Bounds> booked_;  ///< The same, in the order of the parts, which is far quicker to go through.
  std::vector<Index> planes_;
  std::vector<Name> earlier_names_;
  std::vector<Pair> earlier_pairs_;
  std::vector<Pair> unsorted_;
  bool overflowed_ = false;
};

}  // namespace troupe::physics
