#include "session/installed_mods.hpp"

#include <algorithm>

#include <troupe/user_files.hpp>

namespace troupe::app {

std::filesystem::path mods_folder(bool on) {
  if (user_data_folder().empty()) throw Error("there is no home folder to keep mods in; set HOME", {});
  return user_data_folder() / (on ? "mods" : "mods-off");
}

std::vector<InstalledMod> installed_mods() {
  std::vector<InstalledMod> mods;
  if (user_data_folder().empty()) return mods;
  for (const bool on : {true, false}) {
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(mods_folder(on), ignored)) {
      const std::filesystem::path& path = entry.path();
      if (path.filename().generic_string().starts_with('.') ||
          (!entry.is_directory(ignored) && path.extension() != ".zip"))
        continue;
      InstalledMod& mod = mods.emplace_back(InstalledMod{path, on, {path.stem().generic_string()}});
      try {
        Files files;
        mod.label = tools::read_mod_label(files, path);
      } catch (const Error&) {
        // Loading it tells why.
      }
    }
  }
  std::ranges::sort(mods, {}, [](const InstalledMod& mod) { return std::tie(mod.label.name, mod.path); });
  return mods;
}

InstalledMod installed_mod(const std::string& name) {
  std::vector<std::string> names;
  for (const InstalledMod& mod : installed_mods()) {
    if (names.emplace_back(mod.label.name) == tools::as_mod_name(name)) return mod;
  }
  throw Error(names.empty() ? "there is no mod '" + name + "'; none is installed" : unknown("mod", name, names), {});
}

void switch_installed_mod(const InstalledMod& mod, bool on) {
  if (mod.on == on) return;
  const std::filesystem::path place = mods_folder(on) / mod.path.filename();
  if (exists(place)) throw Error("'" + place.generic_string() + "' is in the way", {});
  detail::make_folders(place.parent_path());
  rename(mod.path, place);
}

std::filesystem::path find_mod(const std::string& name_or_path) {
  const std::filesystem::path path = name_or_path;
  std::error_code ignored;
  return exists(path, ignored) || path.has_parent_path() || path.extension() == ".zip"
             ? path
             : installed_mod(name_or_path).path;
}

Library with_installed_mods(Library library) {
  for (const InstalledMod& mod : installed_mods()) {
    if (mod.on) library.mods.push_back({mod.path, false});
  }
  return library;
}

}  // namespace troupe::app
