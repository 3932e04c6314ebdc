#include "session/crash_log.hpp"

#include <fmt/format.h>

#include "console/console.hpp"

namespace troupe::app {
namespace {

/// Errors that each spell out some changing value would otherwise flood the terminal.
constexpr std::size_t most_crashes_listed = 100;

}  // namespace

void CrashLog::report(const std::vector<Crash>& crashes) {
  for (const Crash& crash : crashes) {
    const std::string key = to_string(Problem{crash.problem.where, crash.problem.message});
    if (seen_.size() == most_crashes_listed && !seen_.contains(key)) {
      ++unlisted_;
      continue;
    }
    Seen& seen = seen_[key];
    seen.last = crash;
    if (++seen.count == 1) tell(to_string(crash));
  }
}

void CrashLog::count_repeats() {
  for (const auto& [key, seen] : seen_) {
    if (seen.count == 1) continue;
    const Crash& last = seen.last;
    tell(fmt::format("{}:{}: that crash came {} times in all; the last was '{}' at tick {}, {}",
                     last.problem.where.file, last.problem.where.line, seen.count, last.object, last.tick,
                     last.outcome));
  }
  if (unlisted_ > 0) tell(fmt::format("{} more crashes are not listed", unlisted_));
  *this = {};
}

}  // namespace troupe::app
