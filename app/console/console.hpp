// The terminal, and the request to end that comes from it. Any thread.
#pragma once

#include <chrono>
#include <string_view>
#include <vector>

#include <troupe/error.hpp>

namespace troupe::app {

/// Writes to standard output. Returns false once that has become impossible, as with a closed pipe or a full disk.
bool show(std::string_view text);
/// Writes a line to standard error.
void tell(std::string_view line);
void tell_warnings(const std::vector<Problem>& warnings);
/// Writes over the last such line, or with "" rubs it out. It does nothing unless standard error is a terminal.
void show_progress(std::string_view line);

/// Says when there is reason to show progress again: a few times a second.
class ProgressPace {
 public:
  explicit ProgressPace(std::chrono::seconds quiet_at_first = {})
      : next_(std::chrono::steady_clock::now() + quiet_at_first) {}
  bool due();

 private:
  std::chrono::steady_clock::time_point next_;
};

/// Asks for the end, as Ctrl-C does.
void interrupt();
bool interrupted();

}  // namespace troupe::app
