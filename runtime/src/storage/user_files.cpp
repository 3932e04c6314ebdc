#include <fmt/format.h>

#include <algorithm>
#include <system_error>
#include <vector>

#include <troupe/error.hpp>
#include <troupe/user_files.hpp>

#include "os/files.hpp"

namespace troupe {
namespace {

namespace fs = std::filesystem;

std::string user_folders_name = "troupe";

fs::path own_folder_in(const fs::path& home) { return home.empty() ? home : home / user_folders_name; }

}  // namespace

fs::path user_config_folder() { return own_folder_in(os::config_home()); }
fs::path user_data_folder() { return own_folder_in(os::data_home()); }

void detail::name_user_folders(std::string name) { user_folders_name = std::move(name); }

std::error_code detail::make_folders(const fs::path& folder) {
  const auto is_inside = [&](const fs::path& own) {
    return !own.empty() && std::ranges::mismatch(own, folder).in1 == own.end();
  };
  const bool is_users_own = is_inside(user_config_folder()) || is_inside(user_data_folder());
  std::error_code failure;
  std::vector<fs::path> missing;
  for (fs::path each = folder; each.has_relative_path() && !fs::is_directory(each, failure); each = each.parent_path())
    missing.push_back(each);
  for (failure.clear(); !missing.empty() && !failure; missing.pop_back()) {
    const fs::path& next = missing.back();
    if (fs::create_directory(next, failure) && is_users_own) fs::permissions(next, fs::perms::owner_all, failure);
  }
  return failure;
}

void write_atomically(const fs::path& file, std::string_view bytes) {
  std::error_code ignored;
  // Through a symbolic link it is the target that changes, as with an ordinary write.
  const fs::path linked = fs::canonical(file, ignored);
  const fs::path& target = linked.empty() ? file : linked;
  const fs::path draft =
      target.parent_path() / fmt::format(".{}.{}", target.filename().generic_string(), os::process_id());

  std::error_code failure = detail::make_folders(target.parent_path());
  if (!failure) failure = os::write_through(draft, bytes);
  if (!failure) fs::rename(draft, target, failure);
  if (!failure) return;
  fs::remove(draft, ignored);
  throw Error("cannot write this file: " + failure.message(), {file.generic_string()});
}

fs::path set_aside(const fs::path& file) {
  std::error_code failure;
  fs::path aside = file.generic_string() + ".damaged";
  for (int copy = 2; fs::exists(aside, failure); ++copy)
    aside = fmt::format("{}.damaged{}", file.generic_string(), copy);
  fs::rename(file, aside, failure);
  if (failure) throw Error("cannot set this damaged file aside: " + failure.message(), {file.generic_string()});
  return aside;
}

}  // namespace troupe
