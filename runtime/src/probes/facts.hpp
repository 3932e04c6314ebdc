// All that can be observed of a world between ticks, for telling where two plays of one tick differ.
#pragma once

#include <string>
#include <vector>

#include "tick/state.hpp"

namespace troupe::detail {

struct Fact {
  std::string owner;  ///< An object, or the world.
  std::string field;
  std::string value;  ///< In words, which may leave some of it out.
  std::uint64_t bits;
};

/// The deep digest, the totals and the last tick's output.
std::uint64_t observable_digest(const State& state);
/// Slow. The likeliest causes come before their effects.
std::vector<Fact> facts_of(const State& state);
/// The first fact that is not the same in both, in words.
std::string first_difference(const std::vector<Fact>& first_time, const std::vector<Fact>& second_time);

}  // namespace troupe::detail
