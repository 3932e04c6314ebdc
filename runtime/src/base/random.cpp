#include <troupe/random.hpp>

#include <bit>

#include "base/fail.hpp"

namespace troupe {

Int Random::between(Int low, Int high) {
  if (high < low) detail::fail("there is no number from {} to {}", low, high);
  const std::uint64_t span = static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low);
  if (span == 0) return low;
  // Drawing again, rather than taking a remainder, keeps every result equally likely.
  std::uint64_t drawn = 0;
  do {
    drawn = bits() >> std::countl_zero(span);
  } while (drawn > span);
  return static_cast<Int>(static_cast<std::uint64_t>(low) + drawn);
}

}  // namespace troupe
