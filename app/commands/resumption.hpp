// `play --resume`: finds the last game of a scene and catches up with it, and leaves word of this one for the next.
// Use it from one thread at a time.
#pragma once

#include <memory>
#include <optional>

#include "session/session.hpp"

namespace troupe::app {

class Resumption {
 public:
  /// Throws Error if there is a game to resume, and its recording cannot be read.
  Resumption(std::filesystem::path scene, Files& files, const Library& library, const Options& options);

  /// Null if the game is a new one.
  Replay* replay() { return replay_.get(); }
  /// Plays for a frame or two, and says how far it has got; or nothing, once the game is the player's.
  std::optional<std::string> catch_up(Session& session);
  void game_closed(Session& session) const;

 private:
  std::filesystem::path scene_;
  const Options& options_;
  std::unique_ptr<Replay> replay_;
};

}  // namespace troupe::app
