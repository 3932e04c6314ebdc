// How a program knows that it is an exported game: share/troupe-game, beside Troupe's data, holds one folder of its
// name.
#pragma once

#include <filesystem>
#include <optional>

#include <troupe/scene.hpp>

namespace troupe::app {

inline constexpr const char* exported_games = "share/troupe-game/";

inline std::optional<std::filesystem::path> find_exported_game() {
  const std::filesystem::path beside = detail::program_folder();
  for (const std::filesystem::path& home : {beside, beside.parent_path()}) {
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(home / exported_games, ignored)) {
      if (exists(entry.path() / "scene.toml", ignored)) return entry.path();
    }
  }
  return std::nullopt;
}

inline const std::optional<std::filesystem::path>& exported_game() {
  static const std::optional<std::filesystem::path> folder = find_exported_game();
  return folder;
}

}  // namespace troupe::app
