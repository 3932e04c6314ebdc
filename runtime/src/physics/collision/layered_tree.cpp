#include "physics/collision/layered_tree.hpp"

#include <map>

namespace troupe::physics {

void LayeredTree::build(std::span<const Bounds> bounds, std::span<const Filter> filters) {
  std::map<Filter, Index> numbers;
  places_.clear();
  // The groups are used again for their memory.
  for (Group& group : groups_) group.items.clear();
  for (const Filter& filter : filters) {
    const Index number = numbers.try_emplace(filter, Index(numbers.size())).first->second;
    if (number == groups_.size()) groups_.emplace_back();
    Group& group = groups_[number];
    group.filter = filter;
    group.items.push_back(Index(places_.size()));
    places_.push_back({number, Index(group.items.size() - 1)});
  }
  groups_.resize(numbers.size());
  std::vector<Bounds> own;
  for (Group& group : groups_) {
    own.resize(group.items.size());
    std::ranges::transform(group.items, own.begin(), [&](Index item) { return bounds[item]; });
    group.tree.build(own);
  }
}

void LayeredTree::pairs(const BroadPhase::PairVisitor& visit) const {
  for (auto group = groups_.begin(); group != groups_.end(); ++group) {
    const auto within = [&](Index one, Index other) { return visit(group->items[one], group->items[other]); };
    if (group->filter.meets(group->filter) && !group->tree.pairs(within)) return;
    for (auto other = group + 1; other != groups_.end(); ++other) {
      if (!group->filter.meets(other->filter)) continue;
      const bool fewer = group->items.size() < other->items.size();
      if (!(fewer ? pairs_across(*group, *other, visit) : pairs_across(*other, *group, visit))) return;
    }
  }
}

bool LayeredTree::pairs_across(const Group& few, const Group& many, const BroadPhase::PairVisitor& visit) {
  bool wanted = true;
  for (Index place = 0; wanted && place < few.items.size(); ++place) {
    many.tree.search(few.tree.bounds(place), [&](Index other, const Bounds& /*bounds*/) {
      wanted = wanted && visit(few.items[place], many.items[other]);
    });
  }
  return wanted;
}

}  // namespace troupe::physics
