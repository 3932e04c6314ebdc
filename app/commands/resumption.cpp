#include "commands/resumption.hpp"

#include <fmt/format.h>

#include "console/console.hpp"
#include "outputs/last_games.hpp"
#include "session/recorded_run.hpp"

namespace troupe::app {

Resumption::Resumption(std::filesystem::path scene, Files& files, const Library& library, const Options& options)
    : scene_(std::move(scene)), options_(options) {
  if (!options.resume) return;
  const std::optional<LastGame> game = last_game_of(scene_);
  if (game) {
    replay_ = open_recording(files, {.subject = game->recording.generic_string(), .trust = true}, library);
    files.overlook(game->recording);
    if (replay_->seed() != game->seed)
      throw Error("this no longer holds the game to resume", {game->recording.generic_string()});
  }
  if (replay_ && replay_->length() == 0) replay_.reset();
  tell(replay_ ? fmt::format("resuming at tick {}", replay_->length())
               : "there is no game of this scene to resume, so a new one begins");
}

std::optional<std::string> Resumption::catch_up(Session& session) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(30);
  while (session.is_resuming() && !session.over() && std::chrono::steady_clock::now() < deadline) session.step();
  if (session.is_resuming()) return fmt::format("Resuming: {}%", 100 * session.tick() / replay_->length());

  if (replay_ && replay_->divergence())
    tell("warning: " + describe(*replay_->divergence()) + "; the game goes on from there");
  if (options_.autoplay) return std::nullopt;
  const LastGame game{session.recording(), options_.seeded_world().seed};
  set_last_game_of(scene_, game.recording.empty() ? std::nullopt : std::optional(game));
  return std::nullopt;
}

void Resumption::game_closed(Session& session) const {
  if (session.world().ended() && !options_.autoplay) set_last_game_of(scene_, std::nullopt);
}

}  // namespace troupe::app
