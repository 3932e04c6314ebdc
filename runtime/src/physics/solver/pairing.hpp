// Keeps the list of parts that may meet. Each part books the room that it should need for the tick, and two whose
// bookings overlap are a pair. One that is knocked off course books more, so the list is never short.
#pragma once

#include <unordered_map>

#include "physics/space/resting.hpp"

namespace troupe::physics {

class Pairing {
 public:
  /// The supports are in order.
  void begin_tick(Space& space, std::span<const KeptSupport> supports);
  /// True if the part has the room for the coming step, if it keeps to its plan. Any thread.
  bool covers_step(const Space& space, Index part) const;
  void book_more(Space& space, Index part, Number time_left);
  /// True if pairs were left out in this tick, to bound time and memory.
  bool overflowed() const { return overflowed_; }

 private:
  void list_hinged(const Space& space);
  void book_all(const Space& space);
  void pair_with_resting(Space& space, Index part, const std::optional<Bounds>& before);
  Index borrow(Space& space, const StillPart& still);
  bool are_kin(const Rigid& rigid, Ref object, Ref family) const;
  bool propose(Space& space, Index one, Index other);
  void sort_pairs(Space& space);

  LayeredTree bookings_;        ///< By part, for those that are awake. Planes have none that matter.
  std::vector<Bounds> booked_;  ///< The same, in the order of the parts, which is far quicker to go through.
  std::vector<Filter> filters_;
  std::vector<Index> planes_;
  std::vector<std::pair<Ref, Ref>> hinged_;  ///< In order.
  std::unordered_map<const StillPart*, Index> borrowed_;
  std::vector<Pair> unsorted_;
  bool overflowed_ = false;
};

}  // namespace troupe::physics
