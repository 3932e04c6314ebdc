// Digests of values. They go by names and values, never by layout, and leave out fields at their defaults, so that a
// record or a kind can gain a field without changing the hashes of old runs. Recordings hold these: none may change.
#pragma once

#include "store/store.hpp"

namespace troupe::detail {

inline std::uint64_t chained(std::uint64_t first, std::uint64_t second) {
  return Random::mix(Random::mix(first) + second + 1);
}

std::uint64_t hash_of(std::string_view text);
std::uint64_t hash_of(RecordView record);
/// Of the tick, and of every object's name, kind, components and vars.
std::uint64_t hash_of(const Store& store);

}  // namespace troupe::detail
