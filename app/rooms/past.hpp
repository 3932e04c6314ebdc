// Lets a window take a session back and forth.
#pragma once

#include <functional>

#include "playback/media_shelf.hpp"
#include "playback/simulation.hpp"
#include "session/session.hpp"

namespace troupe::app {

inline PastControls past_of(Session& session, MediaShelf& shelf) {
  return {.go_towards = std::bind_front(&Session::go_towards, &session),
          .has_shortcut_to = std::bind_front(&Session::has_shortcut_to, &session),
          .furthest = std::bind_front(&Session::furthest, &session),
          .media = [&] { return shelf.of(session.scene()); }};
}

}  // namespace troupe::app
