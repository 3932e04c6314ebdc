// Finds what a mod holds, and keeps all of it inside the mod. The thread that loads the scene.
#pragma once

#include <troupe/scene.hpp>

namespace troupe::detail {

class Mod {
 public:
  /// Throws Error if it is no mod, or any of its paths leads outside it.
  Mod(Files& files, const Library::Mod& source);

  Setup::ModPart part_for(const std::string& package) const;
  /// Adds its sprites and sounds. One whose name is taken is "MOD:NAME".
  void add_assets(Assets& assets) const;

  std::string name;
  std::filesystem::path folder;
  Node scene;  ///< Empty if it has none.
  std::vector<std::filesystem::path> scripts;

 private:
  std::vector<std::filesystem::path> paths_or(std::string_view key, const std::filesystem::path& usual) const;

  Files* files_;
  std::vector<std::filesystem::path> asset_folders_;
  std::vector<std::filesystem::path> loose_files_;
};

/// Loads the scene with the mods that it must have, and those of the others that it asks for and that work.
Scene load_with_mods(Files& files, const Node& document, const Library& library,
                     const std::function<Scene(const std::vector<Library::Mod>&)>& load);

}  // namespace troupe::detail
