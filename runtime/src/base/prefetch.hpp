// Asking for memory before it is needed. A crowd outgrows the cache, and a miss takes as long as a turn. Any thread.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

namespace troupe::detail {

inline constexpr std::size_t cache_line = 64;

inline void prefetch(const void* place) {
  __builtin_prefetch(place);
  asm volatile("");  // g++ drops each call of a function that does nothing but prefetch.
}

inline void prefetch(const void* start, std::size_t bytes) {
  for (std::size_t at = 0; at < bytes; at += cache_line) prefetch(static_cast<const std::byte*>(start) + at);
}

/// A line that another core has read is slow to write even when it is at hand, and holds up every write behind it.
inline void prefetch_to_write(const void* start, std::size_t bytes = 1) {
  for (std::size_t at = 0; at < bytes; at += cache_line)
    __builtin_prefetch(static_cast<const std::byte*>(start) + at, 1);
  asm volatile("");
}

/// Unlike a long run of prefetches, of which the processor drops many, this waits until it has them all.
inline void fetch(std::span<const std::byte> bytes) {
  for (std::size_t at = 0; at < bytes.size(); at += cache_line) {
    [[maybe_unused]] const std::byte seen = static_cast<const volatile std::byte&>(bytes[at]);
  }
}

/// The cache lines of some blocks that are used together, and lie anywhere. It is only a hint, so it keeps what fits.
class Footprint {
 public:
  Footprint() = default;
  Footprint(const Footprint& other) : count_(other.count_) {
    const auto moved = static_cast<std::uint32_t>(line_of(this) - line_of(&other));
    for (std::size_t at = 0; at < count_; ++at) lines_[at] = std::int32_t(std::uint32_t(other.lines_[at]) - moved);
  }
  Footprint& operator=(const Footprint&) = delete;
  void add(const void* block, std::size_t bytes) {
    const std::uintptr_t last = line_of(static_cast<const std::byte*>(block) + std::min(bytes, longest_block) - 1);
    for (std::uintptr_t line = line_of(block); line <= last && count_ < lines_.size(); ++line) {
      const auto distance = static_cast<std::int32_t>(line - line_of(this));
      if (count_ == 0 || lines_[count_ - 1] != distance) lines_[count_++] = distance;
    }
  }
  void prefetch() const {
    for (const std::int32_t distance : std::span(lines_).first(count_)) {
      const std::uintptr_t line = line_of(this) + static_cast<std::uintptr_t>(distance);
      detail::prefetch(std::bit_cast<const void*>(line * cache_line));
    }
  }

 private:
  static constexpr std::size_t longest_block = 4 * cache_line;
  static std::uintptr_t line_of(const void* place) { return reinterpret_cast<std::uintptr_t>(place) / cache_line; }

  std::uint32_t count_ = 0;
  std::array<std::int32_t, 31> lines_{};  ///< From this one's own.
};

/// Visits the items in order. Each leads to memory that may lie anywhere, so it is handed to `hints` some way ahead: to
/// the first of them earliest, and each later one can use what those before it have fetched.
template <class Items, class Visit, class... Hints>
void each_with_prefetch(const Items& items, Visit visit, Hints... hints) {
  constexpr std::size_t stride = 4;
  for (std::size_t index = 0; index < items.size(); ++index) {
    std::size_t ahead = index + (sizeof...(hints) + 1) * stride;
    (((ahead -= stride) < items.size() ? hints(items[ahead]) : void()), ...);
    visit(items[index]);
  }
}

}  // namespace troupe::detail
