// What an object can ask of the window that shows it. Nothing comes back, so no request can change a run. Only a game
// that the user has started from their own disk is heard: no mod, replay or online match. Plain values: any thread.
#pragma once

#include <string>
#include <variant>

#include <troupe/value.hpp>

namespace troupe {
namespace window_request {

/// Asks the player for a new key for a command.
struct Rebind {
  std::string object;
  std::string command;
};

/// Does what one of the window's own keys does to its settings: "music_louder", "full_screen" and so on.
struct Press {
  std::string command;
};

/// From now on, ticks come at this share of sixty a second.
struct Pace {
  static constexpr Int slowest = 25;
  Int percent = 100;
};

/// Holds this tick's picture for up to a second. Keys that are pressed meanwhile come with the next tick.
struct Freeze {
  Int sixtieths = 0;
};

}  // namespace window_request

using WindowRequest =
    std::variant<window_request::Rebind, window_request::Press, window_request::Pace, window_request::Freeze>;

}  // namespace troupe
