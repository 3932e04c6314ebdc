// Seeded random numbers that are the same on every machine. A plain value: any thread.
#pragma once

#include <cstdint>

#include <troupe/value.hpp>

namespace troupe {

/// A stream of random numbers (SplitMix64). Every object has its own: `me.random().between(1, 6)`.
class Random {
 public:
  constexpr Random() = default;
  constexpr explicit Random(std::uint64_t seed) : state_(seed) {}

  /// Scrambles 64 bits.
  static constexpr std::uint64_t mix(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

  constexpr std::uint64_t bits() { return mix(state_ += 0x9e3779b97f4a7c15); }
  /// From 0 up to, but not including, 1.
  constexpr Number fraction() { return static_cast<Number>(bits() >> 11) * 0x1p-53; }
  /// From low to high, both included. Throws Error if high is below low.
  Int between(Int low, Int high);
  /// An unrelated stream for each salt. This one does not move.
  constexpr Random fork(std::uint64_t salt) const { return Random(mix(mix(state_) + mix(~salt))); }

 private:
  std::uint64_t state_ = 0;
};

}  // namespace troupe
