// The small blocks that objects keep from turn to turn. Any thread. Nothing here is for users.
#pragma once

#include <cstddef>

namespace troupe::detail {

/// Blocks of one size lie side by side, so a crowd's turns run through far less memory than `new` would give them. Any
/// thread may give a block back. Its room then waits for another of that size.
void* take_block(std::size_t bytes);
void give_back_block(void* block, std::size_t bytes) noexcept;
/// Each thread keeps a few at hand, which would be lost when it ends.
void hand_in_spare_blocks();

/// Whatever derives from this is made in such a block, as is the frame of a coroutine whose promise does.
struct InBlock {
  static void* operator new(std::size_t bytes) { return take_block(bytes); }  // NOLINT(misc-new-delete-overloads)
  static void operator delete(void* block, std::size_t bytes) { give_back_block(block, bytes); }
};

}  // namespace troupe::detail
