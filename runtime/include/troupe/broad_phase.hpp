// Finds what is close to what without trying every pair. Physics and `near` are built on it, and any system may be.
// One thread builds it; any number may then search it at once.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include <troupe/value.hpp>

namespace troupe {

/// An upright rectangle, edges included.
struct Bounds {
  Vec low;
  Vec high;

  constexpr bool overlaps(const Bounds& other) const {
    // One branch for the four tests: each alone is a coin toss to the processor.
    return (int(low.x <= other.high.x) & int(other.low.x <= high.x) & int(low.y <= other.high.y) &
            int(other.low.y <= high.y)) != 0;
  }
  constexpr bool contains(const Bounds& other) const {
    return low.x <= other.low.x && low.y <= other.low.y && other.high.x <= high.x && other.high.y <= high.y;
  }
  constexpr Bounds joined(const Bounds& other) const {
    return {{std::min(low.x, other.low.x), std::min(low.y, other.low.y)},
            {std::max(high.x, other.high.x), std::max(high.y, other.high.y)}};
  }
  constexpr Bounds padded(Number margin) const { return {low - Vec{margin, margin}, high + Vec{margin, margin}}; }
};

/// A tree of bounds. It has no cell size to tune, and copes with any mix of sizes and any spread. Items are known by
/// their place in the list that it was built from, and are found in an order that depends only on their bounds.
///
///     phase.build(bounds);
///     phase.search(blast, [&](BroadPhase::Item item, const Bounds&) { hit(objects[item]); });
class BroadPhase {
 public:
  using Item = std::uint32_t;
  /// Returns false to hear of no more pairs.
  using PairVisitor = std::function<bool(Item lower, Item higher)>;

  void build(std::span<const Bounds> items);
  const Bounds& bounds(Item item) const { return entries_[places_[item]].bounds; }
  /// Widens an item to cover `more` as well. It is far cheaper than building again.
  void grow(Item item, const Bounds& more);

  /// Calls visit(item, its bounds) for each item that overlaps the area.
  template <class Visit>
  void search(const Bounds& area, Visit&& visit) const {
    search_where([&](const Bounds& bounds) { return bounds.overlaps(area); }, visit);
  }
  /// The same for an area of any form, such as a ray. What reaches some bounds must reach any that contain them.
  template <class Reaches, class Visit>
  void search_where(Reaches&& reaches, Visit&& visit) const {
    for (std::uint32_t index = 0; index < branches_.size();) {
      const Branch& branch = branches_[index];
      const bool inside = reaches(branch.bounds);
      index = inside ? index + 1 : branch.next;
      if (!inside || !branch.leaf) continue;
      for (const Entry& entry : entries_of(branch)) {
        if (reaches(entry.bounds)) visit(entry.item, entry.bounds);
      }
    }
  }
  /// Visits each overlapping pair once. Returns false if the visitor cut it short.
  bool pairs(const PairVisitor& visit) const;

 private:
  struct Entry {
    Bounds bounds;
    Item item;
  };
  /// Branches lie depth first: the first child follows its parent, and the second is the first's `next`.
  struct Branch {
    Bounds bounds;
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    std::uint32_t next = 0;
    bool leaf = true;
  };
  struct Centre {
    Vec at;
    Item item;
  };

  std::span<const Entry> entries_of(const Branch& branch) const {
    return std::span(entries_).subspan(branch.begin, branch.end - branch.begin);
  }
  Bounds add_branch(std::span<const Bounds> items, std::uint32_t begin, std::uint32_t end, int depth);
  std::uint32_t split(std::uint32_t begin, std::uint32_t end);
  bool pairs_across(std::uint32_t first, std::uint32_t second, const PairVisitor& visit) const;
  static bool pairs_with(const Entry& entry, std::span<const Entry> others, const PairVisitor& visit);

  std::vector<Branch> branches_;
  std::vector<Entry> entries_;
  std::vector<std::uint32_t> places_;  ///< Of each item among the entries.
  std::vector<Centre> centres_;
};

}  // namespace troupe
