#include "console/console.hpp"

#include <atomic>
#include <cstdio>

#include <troupe/error.hpp>

#include "os/process.hpp"

namespace troupe::app {
namespace {

std::atomic<bool> interrupt_seen = false;

}  // namespace

bool show(std::string_view text) {
  static const bool terminal = os::is_terminal(stdout);
  if (terminal) show_progress("");
  const std::string shown = terminal ? printable(text) : std::string(text);
  return std::fwrite(shown.data(), 1, shown.size(), stdout) == shown.size() && std::fflush(stdout) == 0;
}

void tell(std::string_view line) {
  show_progress("");
  std::fputs((printable(line) + '\n').c_str(), stderr);
  std::fflush(stderr);
}

void tell_warnings(const std::vector<Problem>& warnings) {
  for (Problem warning : warnings) {
    warning.message.insert(0, "warning: ");
    tell(to_string(warning));
  }
}

void show_progress(std::string_view line) {
  static const bool terminal = os::is_terminal(stderr);
  static std::atomic<bool> showing = false;
  if (!terminal || (!showing.exchange(!line.empty()) && line.empty())) return;
  std::fputs(("\r\x1b[K" + printable(line)).c_str(), stderr);
  std::fflush(stderr);
}

bool ProgressPace::due() {
  const auto now = std::chrono::steady_clock::now();
  if (now < next_) return false;
  next_ = now + std::chrono::milliseconds(200);
  return true;
}

void interrupt() { interrupt_seen = true; }
bool interrupted() { return interrupt_seen; }

}  // namespace troupe::app
