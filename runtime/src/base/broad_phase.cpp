#include <troupe/broad_phase.hpp>

namespace troupe {
namespace {

constexpr std::uint32_t leaf_entries = 8;
/// Only wildly uneven spreads get this deep. From here lists are just halved, which bounds the recursion.
constexpr int deepest_split_by_place = 64;

/// Finite even for endless bounds.
Number middle(Number low, Number high) {
  constexpr Number far = 1e300;
  return (std::clamp(low, -far, far) + std::clamp(high, -far, far)) / 2;
}

}  // namespace

void BroadPhase::build(std::span<const Bounds> items) {
  branches_.clear();
  entries_.resize(items.size());
  places_.resize(items.size());
  centres_.resize(items.size());
  for (Item item = 0; item < items.size(); ++item) {
    const auto& [low, high] = items[item];
    centres_[item] = {{middle(low.x, high.x), middle(low.y, high.y)}, item};
  }
  if (!items.empty()) add_branch(items, 0, static_cast<std::uint32_t>(items.size()), 0);
}

Bounds BroadPhase::add_branch(std::span<const Bounds> items, std::uint32_t begin, std::uint32_t end, int depth) {
  const std::size_t index = branches_.size();
  branches_.emplace_back();
  const bool leaf = end - begin <= leaf_entries;
  Bounds bounds = items[centres_[begin].item];
  if (leaf) {
    for (std::uint32_t place = begin; place < end; ++place) {
      const Item item = centres_[place].item;
      entries_[place] = {items[item], item};
      places_[item] = place;
      bounds = bounds.joined(items[item]);
    }
  } else {
    std::uint32_t cut = depth < deepest_split_by_place ? split(begin, end) : begin;
    if (cut == begin || cut == end) cut = begin + (end - begin) / 2;
    bounds = add_branch(items, begin, cut, depth + 1);
    bounds = bounds.joined(add_branch(items, cut, end, depth + 1));
  }
  branches_[index] = {bounds, begin, end, static_cast<std::uint32_t>(branches_.size()), leaf};
  return bounds;
}

/// Parts the centres at the middle of their longer side. std::partition would do, but its order differs between
/// libraries, and it branches on every item.
std::uint32_t BroadPhase::split(std::uint32_t begin, std::uint32_t end) {
  Bounds spread{centres_[begin].at, centres_[begin].at};
  for (std::uint32_t place = begin; place < end; ++place) {
    spread = spread.joined({centres_[place].at, centres_[place].at});
  }
  const Vec sides = spread.high - spread.low;
  const auto axis = sides.x >= sides.y ? &Vec::x : &Vec::y;
  const Number line = (spread.low.*axis + spread.high.*axis) / 2;
  std::uint32_t cut = begin;
  for (std::uint32_t place = begin; place < end; ++place) {
    const bool before = centres_[place].at.*axis < line;
    std::swap(centres_[place], centres_[cut]);
    cut += before ? 1 : 0;
  }
  return cut;
}

void BroadPhase::grow(Item item, const Bounds& more) {
  const std::uint32_t place = places_[item];
  entries_[place].bounds = entries_[place].bounds.joined(more);
  for (std::uint32_t index = 0;;) {
    Branch& branch = branches_[index];
    branch.bounds = branch.bounds.joined(more);
    if (branch.leaf) return;
    const Branch& first = branches_[index + 1];
    index = place < first.end ? index + 1 : first.next;
  }
}

bool BroadPhase::pairs(const PairVisitor& visit) const {
  for (std::uint32_t index = 0; index < branches_.size(); ++index) {
    if (!branches_[index].leaf) {
      if (!pairs_across(index + 1, branches_[index + 1].next, visit)) return false;
      continue;
    }
    for (auto rest = entries_of(branches_[index]); rest.size() > 1; rest = rest.subspan(1)) {
      if (!pairs_with(rest.front(), rest.subspan(1), visit)) return false;
    }
  }
  return true;
}

bool BroadPhase::pairs_across(std::uint32_t first, std::uint32_t second, const PairVisitor& visit) const {
  const Branch& one = branches_[first];
  const Branch& other = branches_[second];
  if (!one.bounds.overlaps(other.bounds)) return true;
  if (one.leaf && other.leaf) {
    return std::ranges::all_of(entries_of(one), [&](const Entry& entry) {
      return !entry.bounds.overlaps(other.bounds) || pairs_with(entry, entries_of(other), visit);
    });
  }
  if (one.leaf || (!other.leaf && other.end - other.begin > one.end - one.begin)) std::swap(first, second);
  return pairs_across(first + 1, second, visit) && pairs_across(branches_[first + 1].next, second, visit);
}

bool BroadPhase::pairs_with(const Entry& entry, std::span<const Entry> others, const PairVisitor& visit) {
  return std::ranges::all_of(others, [&](const Entry& other) {
    return !entry.bounds.overlaps(other.bounds) ||
           visit(std::min(entry.item, other.item), std::max(entry.item, other.item));
  });
}

}  // namespace troupe
