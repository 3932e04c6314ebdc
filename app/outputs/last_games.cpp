#include "outputs/last_games.hpp"

#include <fstream>

#include <fmt/format.h>

#include <troupe/error.hpp>
#include <troupe/random.hpp>
#include <troupe/user_files.hpp>

#include "console/console.hpp"

namespace troupe::app {
namespace {

std::filesystem::path notes_folder() { return user_data_folder() / "resume"; }

std::filesystem::path note_of(const std::filesystem::path& scene) {
  std::uint64_t digest = 0;
  for (const char letter : weakly_canonical(scene).generic_string())
    digest = Random::mix(digest + std::uint8_t(letter));
  return notes_folder() / fmt::format("{:016x}.txt", digest);
}

/// A note is the seed, a space and the path.
std::optional<LastGame> read_note(const std::filesystem::path& note) {
  std::ifstream text(note);
  LastGame game;
  return text >> game.seed >> game.recording ? std::optional(game) : std::nullopt;
}

}  // namespace

std::optional<LastGame> last_game_of(const std::filesystem::path& scene) {
  return user_data_folder().empty() ? std::nullopt : read_note(note_of(scene));
}

void set_last_game_of(const std::filesystem::path& scene, const std::optional<LastGame>& game) {
  if (user_data_folder().empty()) return;
  std::error_code ignored;
  remove(note_of(scene), ignored);
  if (!game) return;
  std::ostringstream text;
  text << game->seed << ' ' << absolute(game->recording) << '\n';
  try {
    write_atomically(note_of(scene), text.str());
  } catch (const Error& error) {
    tell(fmt::format("warning: this game cannot be resumed: {}", error.what()));
  }
}

std::set<std::filesystem::path> recordings_of_last_games() {
  std::set<std::filesystem::path> recordings;
  std::error_code ignored;
  for (const auto& note : std::filesystem::directory_iterator(notes_folder(), ignored)) {
    if (const auto game = read_note(note)) recordings.insert(game->recording);
  }
  return recordings;
}

}  // namespace troupe::app
