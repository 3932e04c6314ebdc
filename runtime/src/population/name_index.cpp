#include "population/name_index.hpp"

#include <utility>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "base/prefetch.hpp"

namespace troupe::detail {
namespace {

std::uint32_t scatter(std::string_view name) {
  return static_cast<std::uint32_t>(XXH3_64bits(name.data(), name.size()));
}

}  // namespace

[[gnu::noinline, gnu::flatten]] Slot NameIndex::find_in_table(std::string_view name) const {
  const std::uint32_t hash = scatter(name);
  for (std::size_t at = hash & mask_; cells_[at] != empty; at = next(at)) {
    const Slot slot = cells_[at] ^ mark_of(hash);
    if (slot <= slot_mask && names_[slot] == name) return slot;
  }
  return no_slot;
}

void NameIndex::insert(std::string name, Slot holder) {
  names_[holder] = std::move(name);
  if (series_.insert(names_[holder], holder)) return;
  if (++count_ * 2 > cells_.size()) {
    const auto old = std::exchange(cells_, std::vector<Cell>(cells_.size() * 2));
    mask_ = cells_.size() - 1;
    for (const Cell cell : old) {
      if (cell != empty) place(cell & slot_mask);
    }
  }
  hashes_.resize(names_.size());
  hashes_[holder] = scatter(names_[holder]);
  place(holder);
}

void NameIndex::fetch_ahead(std::string_view name) const {
  if (count_ > 0) prefetch(&cells_[scatter(name) & mask_]);
}

void NameIndex::place(Slot holder) {
  std::size_t at = home_of(holder);
  while (cells_[at] != empty) at = next(at);
  cells_[at] = mark_of(hashes_[holder]) | holder;
}

void NameIndex::release(Slot holder) {
  if (series_.erase(names_[holder])) return;
  std::size_t hole = home_of(holder);
  while ((cells_[hole] & slot_mask) != holder) hole = next(hole);
  // Later cells of the run move back over the hole, so that endless churn leaves no tombstones.
  for (std::size_t at = next(hole); cells_[at] != empty; at = next(at)) {
    const std::size_t home = home_of(cells_[at] & slot_mask);
    if (((at - home) & mask_) >= ((at - hole) & mask_)) cells_[std::exchange(hole, at)] = cells_[at];
  }
  cells_[hole] = empty;
  --count_;
}

}  // namespace troupe::detail
