// The memory of one Lua state: all of it, so that to let the heap go is to close the state.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <utility>
#include <vector>

#include "base/prefetch.hpp"

namespace troupe::detail::script {

/// Lies just before each table, function and coroutine, for what Lua has no place to keep.
struct Stamp {
  static constexpr std::uint64_t largest_note = (1 << 20) - 1;

  std::uint64_t serial : 44;  ///< Counts up as values are made.
  /// Of a table, the length that it was last seen to have. Of a coroutine, 1 in a wait. Of a function, see `hooks`.
  std::uint64_t note : 20;
};

/// Scripts make small values by the million, and Lua says how large each block is when it frees it. So small blocks
/// need no header and no lock: they are cut from chunks, and wait on a list for their size. Every block starts on a
/// 16-byte boundary, so one that Lua knows by an address 8 bytes past that has a stamp.
class Heap {
  struct Region;
  struct FreeBlock;
  class Copy;

#if defined(TROUPE_SANITIZED)
  static constexpr std::size_t largest_small_block = 0;  // A sanitizer has to see each block.
#else
  static constexpr std::size_t largest_small_block = 1024;  // A new coroutine's stack is one.
#endif
  static constexpr std::size_t grain = 16;

  struct Books {
    std::size_t bytes_in_use = 0;
    std::uint64_t serial = 0;
    std::array<FreeBlock*, largest_small_block / grain + 1> free{};
    std::byte* uncut = nullptr;
    std::size_t uncut_bytes = 0;
  };

 public:
  /// Every byte of a heap. Lua's values point at each other, so they must go back to the very addresses that they had,
  /// and an image keeps those from any other use. Images share the regions that have not changed between them.
  class Image {
   public:
    /// Its share of what it and the others hold.
    std::size_t bytes() const;

   private:
    friend class Heap;

    Books books_;
    std::vector<std::shared_ptr<const Copy>> copies_;
  };
  Heap() = default;
  Heap(const Heap&) = delete;
  Heap& operator=(const Heap&) = delete;
  ~Heap() { release_all(); }

  Image save() const;
  void restore(const Image& image);

  /// These three return null if there is no memory. No size may be 0.
  void* take(std::size_t size) {
    books_.bytes_in_use += size;
    if (size > largest_small_block || books_.free[size_class(size)] == nullptr) return take_fresh(size);
    FreeBlock*& first = books_.free[size_class(size)];
    prefetch(first->next);
    return std::exchange(first, first->next);
  }
  void* take_stamped(std::size_t size) {
    void* block = take(sizeof(Stamp) + size);
    return block == nullptr ? nullptr : new (block) Stamp{next_serial(), 0} + 1;
  }
  void* resize(void* block, std::size_t old_size, std::size_t new_size);

  void give_back(void* block, std::size_t size) {
    const std::size_t stamp_bytes = reinterpret_cast<std::uintptr_t>(block) % grain;
    block = static_cast<std::byte*>(block) - stamp_bytes;
    size += stamp_bytes;
    books_.bytes_in_use -= size;
    if (size > largest_small_block) return release(block);
    FreeBlock*& first = books_.free[size_class(size)];
    first = new (block) FreeBlock{first};
  }

  static bool is_stamped(const void* block) { return reinterpret_cast<std::uintptr_t>(block) % grain != 0; }
  static Stamp& stamp_of(const void* block) { return static_cast<Stamp*>(const_cast<void*>(block))[-1]; }
  std::uint64_t next_serial() { return ++books_.serial & ((std::uint64_t{1} << 44) - 1); }
  /// Returns the one before the first of them.
  std::uint64_t reserve_serials(std::uint64_t count) { return std::exchange(books_.serial, books_.serial + count); }
  std::size_t bytes_in_use() const { return books_.bytes_in_use; }

 private:
  struct FreeBlock {
    FreeBlock* next;
  };
  /// Starts each chunk and each large block, and links them all in a ring.
  struct alignas(16) Region {
    Region* previous = this;  ///< Null while only images have it.
    Region* next = this;
    std::size_t size = 0;
    std::atomic<int> holders = 0;  ///< The heap, and each copy.
    std::weak_ptr<const Copy> last_copy;
  };

  static constexpr std::size_t size_class(std::size_t size) { return (size + grain - 1) / grain; }

  void* take_fresh(std::size_t size);
  void* acquire(std::size_t size);
  void link(Region* region);
  static void release(void* block);
  void release_all();
  static void let_go(Region* region);

  Books books_;
  Region regions_;
};

}  // namespace troupe::detail::script
