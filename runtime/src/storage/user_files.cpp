#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <system_error>

#include <troupe/error.hpp>
#include <troupe/user_files.hpp>

namespace troupe {
namespace {

namespace fs = std::filesystem;

/// The XDG specification has relative paths ignored.
fs::path absolute_path_in(const char* variable) {
  const char* value = std::getenv(variable);  // NOLINT(concurrency-mt-unsafe): nothing here changes the environment
  return value != nullptr && value[0] == '/' ? value : fs::path();
}

fs::path xdg_folder(const char* variable, const char* under_home) {
  if (const fs::path chosen = absolute_path_in(variable); !chosen.empty()) return chosen / "troupe";
  const fs::path home = absolute_path_in("HOME");
  return home.empty() ? home : home / under_home / "troupe";
}

std::error_code last_system_error() { return {errno, std::generic_category()}; }

std::error_code write_to_disk(const fs::path& file, std::string_view bytes) {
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

}  // namespace

fs::path user_config_folder() { return xdg_folder("XDG_CONFIG_HOME", ".config"); }

fs::path user_data_folder() { return xdg_folder("XDG_DATA_HOME", ".local/share"); }

std::error_code detail::make_folders(const fs::path& folder) {
  const auto is_inside = [&](const fs::path& own) {
    return !own.empty() && std::ranges::mismatch(own, folder).in1 == own.end();
  };
  const bool is_users_own = is_inside(user_config_folder()) || is_inside(user_data_folder());
  std::error_code failure;
  fs::path so_far;
  for (const fs::path& part : folder) {
    if (fs::is_directory(so_far /= part, failure)) continue;
    if (fs::create_directory(so_far, failure) && is_users_own) fs::permissions(so_far, fs::perms::owner_all, failure);
    if (failure) break;
  }
  return failure;
}

void write_atomically(const fs::path& file, std::string_view bytes) {
  std::error_code ignored;
  // Through a symbolic link it is the target that changes, as with an ordinary write.
  const fs::path linked = fs::canonical(file, ignored);
  const fs::path& target = linked.empty() ? file : linked;
  const fs::path draft = target.parent_path() / fmt::format(".{}.{}", target.filename().string(), ::getpid());

  std::error_code failure = detail::make_folders(target.parent_path());
  if (!failure) failure = write_to_disk(draft, bytes);
  if (!failure) fs::rename(draft, target, failure);
  if (!failure) return;
  fs::remove(draft, ignored);
  throw Error("cannot write this file: " + failure.message(), {file.string()});
}

fs::path set_aside(const fs::path& file) {
  std::error_code failure;
  fs::path aside = file.string() + ".damaged";
  for (int copy = 2; fs::exists(aside, failure); ++copy) aside = fmt::format("{}.damaged{}", file.string(), copy);
  fs::rename(file, aside, failure);
  if (failure) throw Error("cannot set this damaged file aside: " + failure.message(), {file.string()});
  return aside;
}

}  // namespace troupe
