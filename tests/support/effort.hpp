// How hard the long tests work.
#pragma once

namespace troupe::testing {

/// Sanitizers slow a test about tenfold, and find what they can in its first rounds.
#if defined(TROUPE_SANITIZED)
inline constexpr int effort_divisor = 10;
#else
inline constexpr int effort_divisor = 1;
#endif

}  // namespace troupe::testing
