#include "script/vm/heap.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>

namespace troupe::detail::script {

class Heap::Copy {
 public:
  explicit Copy(Region* original) : region(original), bytes(start(), start() + region->size) { ++region->holders; }
  Copy(const Copy&) = delete;
  Copy& operator=(const Copy&) = delete;
  ~Copy() { let_go(region); }

  std::byte* start() const { return reinterpret_cast<std::byte*>(region + 1); }

  Region* const region;
  const std::vector<std::byte> bytes;
};

Heap::Image Heap::save() const {
  Image image;
  image.books_ = books_;
  for (Region* region = regions_.next; region != &regions_; region = region->next) {
    std::shared_ptr<const Copy> copy = region->last_copy.lock();
    if (!copy || std::memcmp(copy->bytes.data(), copy->start(), region->size) != 0) {
      region->last_copy = copy = std::make_shared<const Copy>(region);
    }
    image.copies_.push_back(std::move(copy));
  }
  return image;
}

void Heap::restore(const Image& image) {
  release_all();
  books_ = image.books_;
  for (const auto& copy : image.copies_) {
    link(copy->region);
    std::memcpy(copy->start(), copy->bytes.data(), copy->bytes.size());
    copy->region->last_copy = copy;
  }
}

std::size_t Heap::Image::bytes() const {
  std::size_t sum = sizeof *this;
  for (const auto& copy : copies_) {
    const Region& region = *copy->region;
    const std::size_t reserved = region.previous == nullptr ? region.size / std::size_t(region.holders) : 0;
    sum += sizeof copy + (region.size + reserved) / std::size_t(copy.use_count());
  }
  return sum;
}

void* Heap::take_fresh(std::size_t size) {
  if (size > largest_small_block) return acquire(size);
  const std::size_t bytes = size_class(size) * grain;
  if (bytes > books_.uncut_bytes) {
    const std::size_t chunk_bytes = std::clamp<std::size_t>(books_.bytes_in_use / 16, 8 << 10, 64 << 10);
    void* chunk = acquire(chunk_bytes);
    if (chunk == nullptr) return nullptr;
    books_.uncut = static_cast<std::byte*>(chunk);
    books_.uncut_bytes = chunk_bytes;
  }
  books_.uncut_bytes -= bytes;
  return std::exchange(books_.uncut, books_.uncut + bytes);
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
  auto* region = new (memory) Region{.size = size};
  link(region);
  return region + 1;
}

void Heap::link(Region* region) {
  ++region->holders;
  region->previous = &regions_;
  region->next = regions_.next;
  regions_.next = regions_.next->previous = region;
}

void Heap::release(void* block) {
  Region* region = static_cast<Region*>(block) - 1;
  region->previous->next = region->next;
  region->next->previous = std::exchange(region->previous, nullptr);
  let_go(region);
}

void Heap::release_all() {
  while (regions_.next != &regions_) release(regions_.next + 1);
}

void Heap::let_go(Region* region) {
  if (--region->holders > 0) return;
  std::destroy_at(region);
  std::free(region);
}

}  // namespace troupe::detail::script
