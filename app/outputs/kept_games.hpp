// The recordings of the last few windowed games, which are made without being asked for. Any thread.
#pragma once

#include <filesystem>
#include <vector>

namespace troupe::app {

/// Empty if the user has no home.
std::filesystem::path kept_games_folder();
/// The oldest first. A file that the user has renamed is not among them, and so is never removed.
std::vector<std::filesystem::path> kept_games();
/// A free name for the next one, for which the oldest make room, unless they can be resumed.
std::filesystem::path place_for_game();

}  // namespace troupe::app
