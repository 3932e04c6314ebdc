// Asking for memory before it is needed. A crowd outgrows the cache, and a miss takes as long as a turn. Any thread.
#pragma once

#include <cstddef>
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

/// Unlike a long run of prefetches, of which the processor drops many, this waits until it has them all.
inline void fetch(std::span<const std::byte> bytes) {
  for (std::size_t at = 0; at < bytes.size(); at += cache_line) {
    [[maybe_unused]] const std::byte seen = static_cast<const volatile std::byte&>(bytes[at]);
  }
}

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
