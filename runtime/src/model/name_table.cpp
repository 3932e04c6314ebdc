#include "model/name_table.hpp"

#include <utility>

namespace troupe::detail {

void NameTable::insert(std::string_view name, Slot holder) {
  if (++count_ * 2 > cells_.size()) {
    const auto old = std::exchange(cells_, std::vector<Cell>(cells_.size() * 2));
    --shift_;
    mask_ = cells_.size() - 1;
    for (const Cell cell : old) {
      if (cell != empty) place(cell & slot_mask);
    }
  }
  if (holder >= keys_.size()) keys_.resize(holder + 1);
  keys_[holder] = key_of(name);
  place(holder);
}

void NameTable::place(Slot holder) {
  std::size_t at = home_of(keys_[holder]);
  while (cells_[at] != empty) at = next(at);
  cells_[at] = mark_of(keys_[holder]) | holder;
}

void NameTable::erase(Slot holder) {
  std::size_t hole = home_of(keys_[holder]);
  while ((cells_[hole] & slot_mask) != holder) hole = next(hole);
  // Later cells of the run move back over the hole, so that endless churn leaves no tombstones.
  for (std::size_t at = next(hole); cells_[at] != empty; at = next(at)) {
    const std::size_t home = home_of(keys_[cells_[at] & slot_mask]);
    if (((at - home) & mask_) >= ((at - hole) & mask_)) cells_[std::exchange(hole, at)] = cells_[at];
  }
  cells_[hole] = empty;
  --count_;
}

}  // namespace troupe::detail
