// Which recording holds the last windowed game of each scene, for `play --resume`. Any thread.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <set>

namespace troupe::app {

struct LastGame {
  std::filesystem::path recording;
  std::uint64_t seed = 0;  ///< It shows whether the file still holds that game.
};

std::optional<LastGame> last_game_of(const std::filesystem::path& scene);
/// With no game, the scene has none to resume. A failure is only a warning.
void set_last_game_of(const std::filesystem::path& scene, const std::optional<LastGame>& game);
std::set<std::filesystem::path> recordings_of_last_games();

}  // namespace troupe::app
