// The memory of one table's rows. Take and give back from one thread at a time.
#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include <troupe/record_type.hpp>

#include "base/prefetch.hpp"

namespace troupe::detail {

/// A block has the rows of a few neighbouring slots, so an object with a rare component wastes little. Blocks are cut
/// from slabs, with all the published rows of a slab before its drafts. The two never share a cache line, so writing
/// drafts does not slow the readers of the snapshot.
class RowBlocks {
 public:
  static constexpr std::size_t usual_bytes = 256;

  explicit RowBlocks(const RecordType& type)
      : row_bytes_(type.size()),
        rows_(std::bit_floor(std::clamp<std::size_t>(usual_bytes / std::max<std::size_t>(row_bytes_, 1), 4, 64))),
        shift_(std::countr_zero(rows_)),
        half_slab_bytes_(slab_rows * row_bytes_),
        type_(type) {}
  RowBlocks(const RowBlocks&) = delete;
  RowBlocks& operator=(const RowBlocks&) = delete;
  ~RowBlocks() {
    for (std::byte* slab : slabs_) {
      for (std::size_t row = 0; row < 2 * slab_rows; ++row) type_.destroy(slab + row * row_bytes_);
      ::operator delete(slab, std::align_val_t(cache_line));
    }
  }

  /// Of each block. The rows are a power of two.
  std::size_t rows() const { return rows_; }
  std::size_t bytes() const { return rows_ * row_bytes_; }
  std::size_t number_of(std::size_t row) const { return row >> shift_; }
  std::size_t offset_of(std::size_t row) const { return (row & (rows_ - 1)) * row_bytes_; }
  std::byte* draft_of(std::byte* published) const { return published + half_slab_bytes_; }

  /// Its rows, in both versions, hold records of some value.
  std::byte* take() {
    if (spare_.empty()) add_slab();
    std::byte* block = spare_.back();
    spare_.pop_back();
    return block;
  }
  void give_back(std::byte* block) { spare_.push_back(block); }

 private:
  static constexpr std::size_t slab_rows = 512;

  void add_slab() {
    auto* slab = static_cast<std::byte*>(::operator new(2 * half_slab_bytes_, std::align_val_t(cache_line)));
    for (std::size_t row = 0; row < 2 * slab_rows; ++row) type_.construct(slab + row * row_bytes_, type_.defaults());
    slabs_.push_back(slab);
    for (std::size_t end = slab_rows; end > 0; end -= rows_) give_back(slab + (end - rows_) * row_bytes_);
  }

  std::size_t row_bytes_;
  std::size_t rows_;
  int shift_;
  std::size_t half_slab_bytes_;
  const RecordType& type_;
  std::vector<std::byte*> slabs_;
  std::vector<std::byte*> spare_;
};

}  // namespace troupe::detail
