#include "script/heap.hpp"

#include <algorithm>
#include <cstring>

namespace troupe::detail::script {
namespace {

constexpr std::size_t chunk_bytes = 8192;

}  // namespace

Heap::~Heap() {
  while (chunks_ != nullptr) std::free(std::exchange(chunks_, chunks_->next));
}

void* Heap::take_fresh(std::size_t size) {
  if (size > largest_small_block) return std::malloc(size);
  const std::size_t bytes = size_class(size) * grain;
  if (bytes > uncut_bytes_) {
    void* chunk = std::malloc(chunk_bytes);
    if (chunk == nullptr) return nullptr;
    chunks_ = new (chunk) FreeBlock{chunks_};
    uncut_ = static_cast<std::byte*>(chunk) + sizeof(FreeBlock);
    uncut_bytes_ = chunk_bytes - sizeof(FreeBlock);
  }
  uncut_bytes_ -= bytes;
  return std::exchange(uncut_, uncut_ + bytes);
}

void* Heap::resize(void* block, std::size_t old_size, std::size_t new_size) {
  if (std::min(old_size, new_size) > largest_small_block) return std::realloc(block, new_size);
  void* moved = take(new_size);
  if (moved == nullptr) return nullptr;
  std::memcpy(moved, block, std::min(old_size, new_size));
  give_back(block, old_size);
  return moved;
}

}  // namespace troupe::detail::script
