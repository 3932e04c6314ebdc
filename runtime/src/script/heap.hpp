// The memory of one Lua state.
#pragma once

#include <array>
#include <cstddef>
#include <cstdlib>
#include <new>
#include <utility>

namespace troupe::detail::script {

/// Scripts make small values by the million, and Lua says how large each block is when it frees it. So small blocks
/// need no header and no lock: they are cut from chunks, and wait on a list for their size.
class Heap {
 public:
#if defined(TROUPE_SANITIZED)
  static constexpr std::size_t largest_small_block = 0;  // A sanitizer has to see each block.
#else
  static constexpr std::size_t largest_small_block = 128;
#endif

  Heap() = default;
  Heap(const Heap&) = delete;
  Heap& operator=(const Heap&) = delete;
  ~Heap();

  /// Both return null if there is no memory. No size may be 0.
  void* take(std::size_t size) {
    if (size > largest_small_block || free_[size_class(size)] == nullptr) return take_fresh(size);
    FreeBlock*& first = free_[size_class(size)];
    return std::exchange(first, first->next);
  }
  [[gnu::noinline]] void* resize(void* block, std::size_t old_size, std::size_t new_size);
  void give_back(void* block, std::size_t size) {
    if (size > largest_small_block) return std::free(block);
    FreeBlock*& first = free_[size_class(size)];
    first = new (block) FreeBlock{first};
  }

 private:
  struct FreeBlock {
    FreeBlock* next;
  };

  static constexpr std::size_t grain = 8;
  static constexpr std::size_t size_class(std::size_t size) { return (size + grain - 1) / grain; }
  [[gnu::noinline]] void* take_fresh(std::size_t size);

  std::array<FreeBlock*, largest_small_block / grain + 1> free_{};
  FreeBlock* chunks_ = nullptr;
  std::byte* uncut_ = nullptr;
  std::size_t uncut_bytes_ = 0;
};

}  // namespace troupe::detail::script
