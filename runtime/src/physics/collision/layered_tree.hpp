// A broad phase that knows who ignores whom. It has a tree for each filter, so shapes that cannot meet are never
// compared, however many lie in one place. One thread builds it; any number may then search it at once.
#pragma once

#include <troupe/broad_phase.hpp>

namespace troupe::physics {

using Index = std::uint32_t;

/// What a shape can meet. The defaults meet everything.
struct Filter {
  std::uint64_t layer = 0;  ///< A bit.
  std::uint64_t ignores = 0;
  bool of_a_body = true;

  bool meets(const Filter& other) const {
    return (layer & other.ignores) == 0 && (other.layer & ignores) == 0 && (of_a_body || other.of_a_body);
  }
  auto operator<=>(const Filter&) const = default;  // NOLINT(modernize-use-nullptr): a clang-tidy 14 misreading
};

/// As BroadPhase, whose items are known by their places in the lists that it was built from.
class LayeredTree {
 public:
  void build(std::span<const Bounds> bounds, std::span<const Filter> filters);
  void grow(Index item, const Bounds& more) { groups_[places_[item].group].tree.grow(places_[item].place, more); }

  template <class Reaches, class Visit>
  void search_where(const Filter& filter, Reaches reaches, Visit visit) const {
    for (const Group& group : groups_) {
      if (!group.filter.meets(filter)) continue;
      group.tree.search_where(reaches, [&](Index place, const Bounds& bounds) { visit(group.items[place], bounds); });
    }
  }
  template <class Visit>
  void search(const Filter& filter, const Bounds& area, Visit visit) const {
    search_where(
        filter, [&](const Bounds& bounds) { return bounds.overlaps(area); }, visit);
  }
  /// Visits each pair that overlaps and can meet, until the visitor returns false.
  void pairs(const BroadPhase::PairVisitor& visit) const;

 private:
  struct Group {
    Filter filter;
    std::vector<Index> items;
    BroadPhase tree;
  };
  struct Place {
    Index group;
    Index place;
  };

  static bool pairs_across(const Group& few, const Group& many, const BroadPhase::PairVisitor& visit);

  std::vector<Group> groups_;
  std::vector<Place> places_;  ///< By item.
};

}  // namespace troupe::physics
