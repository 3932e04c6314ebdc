// Which of an author's files an export takes. Both throw Error.
#pragma once

#include <troupe/scene.hpp>
#include <troupe/tools/zip.hpp>

namespace troupe::app {

/// The folder's files, less hidden ones, earlier exports, and the tests, recordings and zips that the game does not
/// read. The game must load from these alone.
tools::Parcel files_of_game(const std::filesystem::path& folder, const Library& library);

void check_paths_for_windows(const tools::Parcel& game, const std::filesystem::path& folder);

/// Why Windows allows no file of this name, or nothing.
std::optional<std::string> objection_of_windows(const std::string& name);

/// By their names alone.
bool is_inside(const std::filesystem::path& path, const std::filesystem::path& folder);

}  // namespace troupe::app
