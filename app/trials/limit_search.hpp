// Finds the largest crowd that passes a test. Plain values: any thread.
#pragma once

#include <algorithm>
#include <functional>

#include <troupe/value.hpp>

namespace troupe::app {

/// Doubles until a size fails, then halves the gap until it is within 5%. Returns 0 if not even one object passes.
inline Int largest_that_holds(Int first, Int most, const std::function<bool(Int)>& holds) {
  Int good = 0;
  Int bad = most + 1;
  for (Int size = std::min(first, most); good < most && (bad > most || bad - good > std::max<Int>(good / 20, 1));) {
    (holds(size) ? good : bad) = size;
    size = bad > most ? std::min(2 * size, most) : (good + bad) / 2;
  }
  return good;
}

}  // namespace troupe::app
