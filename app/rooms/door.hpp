// Takes a window from a scene to one of the program's own rooms, and back. The scene stands still meanwhile, and learns
// nothing of what is there.
#pragma once

#include "online/lobby.hpp"
#include "rooms/shelves.hpp"

namespace troupe::app {

/// A scene asks for a room by having an object with its tag. That object gets the command `back` afterwards.
class Door {
 public:
  Door(Session& session, const Options& options, const Library& library)
      : session_(session), options_(options), library_(library) {}

  /// After each tick of the scene.
  bool is_wanted();
  /// Once the window has finished with what it had: a room, what was started there, the scene again, or nothing.
  std::optional<Playable> next(const Playable& scene);
  /// Ends any match or replay.
  void finish();

 private:
  struct Knock {
    Ref asker;
    std::string_view tag;
  };

  std::optional<Knock> knock() const;
  void open(const Knock& knock);
  std::vector<std::string> luggage_of(Ref asker) const;

  Session& session_;
  const Options& options_;
  const Library& library_;
  std::optional<Lobby> lobby_;
  std::optional<Shelves> shelves_;
  bool is_answered_ = false;
};

}  // namespace troupe::app
