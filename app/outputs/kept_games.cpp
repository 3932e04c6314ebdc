#include "outputs/kept_games.hpp"

#include <algorithm>

#include <fmt/chrono.h>

#include <troupe/user_files.hpp>

#include "outputs/last_games.hpp"

namespace troupe::app {
namespace {

constexpr std::size_t most_games_kept = 10;

bool is_named_after_a_moment(std::string name) {
  std::ranges::replace_if(
      name, [](char letter) { return letter >= '0' && letter <= '9'; }, '0');
  return name == "0000-00-00T000000.000Z.rec";
}

}  // namespace

std::filesystem::path kept_games_folder() {
  const std::filesystem::path data = user_data_folder();
  return data.empty() ? data : data / "recordings";
}

std::vector<std::filesystem::path> kept_games() {
  std::vector<std::filesystem::path> games;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(kept_games_folder(), ignored)) {
    if (is_named_after_a_moment(entry.path().filename().generic_string())) games.push_back(entry);
  }
  std::ranges::sort(games);
  return games;
}

/// Named after the moment in UTC, so that names sort by age whatever the clocks do in spring.
std::filesystem::path place_for_game() {
  std::error_code ignored;
  detail::make_folders(kept_games_folder());
  const std::vector<std::filesystem::path> games = kept_games();
  const std::set<std::filesystem::path> resumable = recordings_of_last_games();
  for (std::size_t index = 0; index + most_games_kept <= games.size(); ++index) {
    if (!resumable.contains(games[index])) remove(games[index], ignored);
  }
  const auto now = std::chrono::system_clock::now().time_since_epoch() / std::chrono::milliseconds(1);
  return kept_games_folder() / fmt::format("{:%Y-%m-%dT%H%M%S}.{:03}Z.rec", fmt::gmtime(now / 1000), now % 1000);
}

}  // namespace troupe::app
