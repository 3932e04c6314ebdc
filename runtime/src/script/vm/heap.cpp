#include "script/vm/heap.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>

namespace troupe::detail::script {

Heap::~Heap() {
  for (Region* region = regions_.next; region != &regions_;) std::free(std::exchange(region, region->next));
}

void* Heap::take_fresh(std::size_t size) {
  if (size > largest_small_block) return acquire(size);
  const std::size_t bytes = size_class(size) * grain;
  if (bytes > uncut_bytes_) {
    const std::size_t chunk_bytes = std::clamp<std::size_t>(bytes_in_use_ / 16, 8 << 10, 64 << 10);
    void* chunk = acquire(chunk_bytes);
    if (chunk == nullptr) return nullptr;
    uncut_ = static_cast<std::byte*>(chunk);
    uncut_bytes_ = chunk_bytes;
  }
  uncut_bytes_ -= bytes;
  return std::exchange(uncut_, uncut_ + bytes);
}

void* Heap::resize(void* block, std::size_t old_size, std::size_t new_size) {
  void* moved = take(new_size);
  if (moved == nullptr) return nullptr;
  std::memcpy(moved, block, std::min(old_size, new_size));
  give_back(block, old_size);
  return moved;
}

void* Heap::acquire(std::size_t size) {
  void* memory = std::malloc(sizeof(Region) + size);
  if (memory == nullptr) return nullptr;
  auto* region = new (memory) Region{&regions_, regions_.next};
  regions_.next = regions_.next->previous = region;
  return region + 1;
}

void Heap::release(void* block) {
  Region* region = static_cast<Region*>(block) - 1;
  region->previous->next = region->next;
  region->next->previous = region->previous;
  std::free(region);
}

}  // namespace troupe::detail::script
