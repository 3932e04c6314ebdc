// The mods in the player's own folders. Any thread.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include <troupe/scene.hpp>
#include <troupe/tools/mods.hpp>

namespace troupe::app {

struct InstalledMod {
  std::filesystem::path path;
  bool on = true;
  tools::ModLabel label;  ///< If that cannot be read, it has the file's name.
};

/// Those that are switched off lie in a folder of their own. Throws Error if there is no home.
std::filesystem::path mods_folder(bool on);

/// By name.
std::vector<InstalledMod> installed_mods();

/// Throws Error, naming the nearest match, if there is none.
InstalledMod installed_mod(const std::string& name);

/// Throws if it cannot be moved.
void switch_installed_mod(const InstalledMod& mod, bool on);

/// What --mod means: a folder or a zip, or else the installed mod of that name.
std::filesystem::path find_mod(const std::string& name_or_path);

/// Adds those that are switched on, for scenes that ask for mods.
Library with_installed_mods(Library library);

}  // namespace troupe::app
