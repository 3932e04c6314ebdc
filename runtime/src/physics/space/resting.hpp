// All that is at rest: fixed shapes, and islands that have fallen asleep. It costs nothing in a tick, but for the parts
// that a search finds. Any number of threads may search it at once.
#pragma once

#include <map>

#include "physics/space/space.hpp"

namespace troupe::physics {

/// A part that is not going to move, with all that the space needs to borrow it.
struct StillPart {
  StillPart(const Rigid& rigid, Part placed, Tick when);

  Ref object;
  Ref family;
  Tick since;
  Part part;
};

/// Parts in a tree that is built once. A plane is found by every search.
class PartIndex {
 public:
  explicit PartIndex(std::vector<StillPart> parts);

  const std::vector<StillPart>& parts() const { return parts_; }
  /// Calls visit(part, its bounds) for each that the filter meets, and whose bounds are reached.
  template <class Reaches, class Visit>
  void search_where(const Filter& filter, Reaches reaches, Visit visit) const {
    tree_.search_where(filter, reaches, [&](Index part, const Bounds& bounds) { visit(parts_[part], bounds); });
  }

 private:
  std::vector<StillPart> parts_;
  LayeredTree tree_;
};

/// Bodies that fell asleep together, and will wake together.
struct SleepingIsland {
  std::vector<Ref> members;
  std::vector<KeptSupport> supports;
};

/// Newcomers get an index of their own, which is merged with the last few if those are not much larger, and a leaver's
/// parts are passed over until they are merged away. So there are few indices, a change costs a logarithm, and a
/// checkpoint shares them all.
class Resting {
 public:
  struct Resident {
    std::shared_ptr<const SleepingIsland> island;  ///< Null for what is fixed.
    Tick since = 0;
    Index parts = 0;
    bool solid = false;
  };

  const std::map<Ref, Resident>& residents() const { return residents_; }
  const Resident* find(Ref object) const;
  std::size_t part_count() const { return living_parts_; }

  /// True if the part could meet any that is here.
  bool has_any_near(const Part& part) const;

  void expect(std::size_t parts) { newcomers_.reserve(parts); }
  /// The parts cannot be found until `index_newcomers`.
  void add(const Space& space, Index rigid, Tick now, std::shared_ptr<const SleepingIsland> island);
  void index_newcomers();
  std::optional<Resident> remove(Ref object);

  /// Calls visit(part, its bounds, its resident), as PartIndex does.
  template <class Reaches, class Visit>
  void search_where(const Filter& filter, Reaches reaches, Visit visit) const {
    for (const auto& index : indices_) {
      index->search_where(filter, reaches, [&](const StillPart& part, const Bounds& bounds) {
        if (const Resident* resident = resident_of(part)) visit(part, bounds, *resident);
      });
    }
  }

 private:
  /// Null if the object has left since.
  const Resident* resident_of(const StillPart& part) const;

  std::map<Ref, Resident> residents_;
  std::vector<std::shared_ptr<const PartIndex>> indices_;  ///< Largest first.
  std::vector<StillPart> newcomers_;
  std::size_t living_parts_ = 0;
};

}  // namespace troupe::physics
