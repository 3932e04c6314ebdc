// Numbers that tell things apart within one process. They differ from run to run, so no result may show one. Any
// thread.
#pragma once

#include <atomic>
#include <cstdint>

namespace troupe::detail {

/// Never 0, and never the same twice.
inline std::uint64_t new_identity() {
  static std::atomic<std::uint64_t> last = 0;
  return ++last;
}

}  // namespace troupe::detail
