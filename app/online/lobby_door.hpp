// Takes a window from a scene that has an [online] table to the lobby, and back. The scene stands still meanwhile.
#pragma once

#include "online/lobby.hpp"

namespace troupe::app {

class LobbyDoor {
 public:
  /// A scene asks for the lobby by having an object with this tag, which gets the command `back` afterwards.
  static constexpr std::string_view tag = "wants_lobby";

  LobbyDoor(Session& session, const Options& options, const Library& library)
      : session_(session), options_(options), library_(library) {}

  /// After each tick of the scene.
  bool is_wanted();
  /// Once the window has finished with what it had: the lobby, a match, the scene again, or nothing.
  std::optional<Playable> next(const Playable& scene);
  /// Ends any match.
  void finish();

 private:
  std::vector<std::string> luggage_of(Ref asker) const;

  Session& session_;
  const Options& options_;
  const Library& library_;
  std::optional<Lobby> lobby_;
  bool is_answered_ = false;
};

}  // namespace troupe::app
