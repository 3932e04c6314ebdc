#include "os/process.hpp"

#include <fcntl.h>
#include <fnmatch.h>
#include <malloc.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <fstream>

namespace troupe::os {

const Family family = Family::gnu_linux;

void prepare_process() {
  // The next file to be opened would otherwise take a closed stream's number, and all that is printed.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDWR);
  }
  for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_IGN);
}

void on_interrupt(void (*note)()) {
  static void (*noted)() = nullptr;
  noted = note;
  struct sigaction action {};
  action.sa_handler = [](int) { noted(); };
  action.sa_flags = static_cast<int>(SA_RESTART | SA_RESETHAND);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) sigaction(signal, &action, nullptr);
}

bool is_broken_pipe(int error) { return error == EPIPE; }

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

void without_standard_error(const std::function<void()>& work) {
  struct Restorer {
    ~Restorer() {
      ::dup2(original, STDERR_FILENO);
      ::close(original);
    }
    int original = ::dup(STDERR_FILENO);
  } const restorer;
  const int nowhere = ::open("/dev/null", O_WRONLY | O_CLOEXEC);
  if (restorer.original >= 0) ::dup2(nowhere, STDERR_FILENO);
  ::close(nowhere);
  work();
}

/// A desktop keeps the standard error of what it starts in its log.
void alert_if_unheard(const std::string& /*title*/, const std::string& /*text*/) {}

/// getrusage() would also count the process that started this one.
std::int64_t peak_memory() {
  std::ifstream status("/proc/self/status");
  std::int64_t kibibytes = 0;
  for (std::string word; status >> word;) {
    if (word == "VmHWM:") status >> kibibytes;
  }
  return kibibytes * 1024;
}

void forget_peak_memory() {
  malloc_trim(0);
  std::ofstream("/proc/self/clear_refs") << 5;
}

bool fits_wildcards(const std::string& name, const std::string& pattern) {
  return ::fnmatch(pattern.c_str(), name.c_str(), 0) == 0;
}

bool may_write(const std::filesystem::path& path) { return ::access(path.c_str(), W_OK) == 0; }

}  // namespace troupe::os
