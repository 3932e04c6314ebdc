#include "os/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>

#include <fmt/format.h>

namespace troupe::os {
namespace {

namespace fs = std::filesystem;

/// The XDG specification has relative paths ignored.
fs::path absolute_path_in(const char* variable) {
  const char* value = std::getenv(variable);  // NOLINT(concurrency-mt-unsafe): nothing here changes the environment
  return value != nullptr && value[0] == '/' ? value : fs::path();
}

fs::path xdg_folder(const char* variable, const char* under_home) {
  if (fs::path chosen = absolute_path_in(variable); !chosen.empty()) return chosen;
  const fs::path home = absolute_path_in("HOME");
  return home.empty() ? home : home / under_home;
}

std::error_code last_system_error() { return {errno, std::generic_category()}; }

}  // namespace

fs::path program_file() {
  std::error_code ignored;
  return fs::read_symlink("/proc/self/exe", ignored);
}

fs::path config_home() { return xdg_folder("XDG_CONFIG_HOME", ".config"); }
fs::path data_home() { return xdg_folder("XDG_DATA_HOME", ".local/share"); }

std::optional<std::string> stamp_of(const fs::path& file) {
  struct stat status {};
  if (stat(file.c_str(), &status) != 0) return "missing";
  if (S_ISDIR(status.st_mode)) return std::nullopt;
  return fmt::format("{} {} {}.{}", status.st_ino, status.st_size, status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
}

std::error_code write_through(const fs::path& file, std::string_view bytes) {
  const int descriptor = ::open(file.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  if (descriptor < 0) return last_system_error();
  std::error_code failure;
  while (!bytes.empty() && !failure) {
    const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(written));
    } else if (errno != EINTR) {
      failure = last_system_error();
    }
  }
  if (!failure && ::fsync(descriptor) != 0) failure = last_system_error();
  ::close(descriptor);
  return failure;
}

std::string_view forbidden_in_names() { return "/"; }

int process_id() { return ::getpid(); }

}  // namespace troupe::os
