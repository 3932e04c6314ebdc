// Finds the holder of a name by the name's hash. Only the commit changes it; turns read it from any thread.
#pragma once

#include <utility>
#include <vector>

#include "base/prefetch.hpp"
#include "population/ids.hpp"

namespace troupe::detail {

/// Open addressing, at most half full.
class alignas(cache_line) NameTable {
 public:
  struct Cell {
    std::uint32_t hash = 0;
    Slot holder = no_slot;
  };

  /// The holder with this hash for whom has_the_name(holder) is true, or no_slot.
  template <class Test>
  Slot find(std::uint32_t hash, Test has_the_name) const {
    if (count_ == 0) return no_slot;
    for (std::size_t at = hash & mask_; cells_[at].holder != no_slot; at = next(at)) {
      if (cells_[at].hash == hash && has_the_name(cells_[at].holder)) return cells_[at].holder;
    }
    return no_slot;
  }
  void fetch_ahead(std::uint32_t hash) const { prefetch_to_write(cells_.data() + (hash & mask_)); }

  void insert(Cell cell) {
    if (++count_ * 2 > cells_.size()) {
      const auto old = std::exchange(cells_, std::vector<Cell>(std::max<std::size_t>(cells_.size() * 2, 4)));
      mask_ = cells_.size() - 1;
      for (const Cell moved : old) {
        if (moved.holder != no_slot) place(moved);
      }
    }
    place(cell);
  }

  void erase(Cell cell) {
    std::size_t hole = cell.hash & mask_;
    while (cells_[hole].holder != cell.holder) hole = next(hole);
    // Later cells of the run move back over the hole, so that endless churn leaves no tombstones.
    for (std::size_t at = next(hole); cells_[at].holder != no_slot; at = next(at)) {
      if (((at - cells_[at].hash) & mask_) >= ((at - hole) & mask_)) cells_[std::exchange(hole, at)] = cells_[at];
    }
    cells_[hole] = {};
    --count_;
  }

 private:
  std::size_t next(std::size_t at) const { return (at + 1) & mask_; }
  void place(Cell cell) {
    std::size_t at = cell.hash & mask_;
    while (cells_[at].holder != no_slot) at = next(at);
    cells_[at] = cell;
  }

  std::vector<Cell> cells_;
  std::size_t mask_ = 0;
  std::size_t count_ = 0;
};

}  // namespace troupe::detail
