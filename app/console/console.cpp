#include "console/console.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdio>

#include <troupe/error.hpp>

namespace troupe::app {
namespace {

std::atomic<bool> interrupt_seen = false;

}  // namespace

bool show(std::string_view text) {
  static const bool terminal = isatty(STDOUT_FILENO) != 0;
  if (terminal) show_progress("");
  const std::string shown = terminal ? printable(text) : std::string(text);
  return std::fwrite(shown.data(), 1, shown.size(), stdout) == shown.size() && std::fflush(stdout) == 0;
}

void tell(std::string_view line) {
  show_progress("");
  std::fputs((printable(line) + '\n').c_str(), stderr);
}

void tell_warnings(const std::vector<Problem>& warnings) {
  for (Problem warning : warnings) {
    warning.message.insert(0, "warning: ");
    tell(to_string(warning));
  }
}

void show_progress(std::string_view line) {
  static const bool terminal = isatty(STDERR_FILENO) != 0;
  static std::atomic<bool> showing = false;
  if (!terminal || (!showing.exchange(!line.empty()) && line.empty())) return;
  std::fputs(("\r\x1b[K" + printable(line)).c_str(), stderr);
}

bool ProgressPace::due() {
  const auto now = std::chrono::steady_clock::now();
  if (now < next_) return false;
  next_ = now + std::chrono::milliseconds(200);
  return true;
}

void plug_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDWR);  // It takes the lowest number that is free.
  }
}

void catch_signals() {
  struct sigaction action {};
  action.sa_handler = [](int) { interrupt_seen = true; };
  action.sa_flags = static_cast<int>(SA_RESTART | SA_RESETHAND);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) sigaction(signal, &action, nullptr);
  // A write that fails is then reported like any other.
  for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_IGN);
}

void interrupt() { interrupt_seen = true; }
bool interrupted() { return interrupt_seen; }

}  // namespace troupe::app
