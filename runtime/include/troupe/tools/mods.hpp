// What the commands that manage mods need. Any thread.
#pragma once

#include <troupe/files.hpp>

namespace troupe::tools {

/// What a mod's mod.toml says. With none, it is named after its file or folder.
struct ModLabel {
  std::string name;
  std::string title;
  std::string version;
  std::string author;
  std::string description;
};

/// Throws Error if there is no such folder or zip, or its mod.toml is bad.
ModLabel read_mod_label(Files& files, const std::filesystem::path& mod);

/// Spaces and colons become underscores, as the name goes into cards and the names of kinds.
std::string as_mod_name(std::string name);

/// The bytes of a zip of the folder, less its hidden files, recordings and other zips.
std::string zip_folder(Files& files, const std::filesystem::path& folder);

}  // namespace troupe::tools
