// A recording, made ready for a window with a timeline. Use it between simulations, on the window's thread.
#pragma once

#include "playback/media_shelf.hpp"
#include "playback/simulation.hpp"
#include "session/session.hpp"

namespace troupe::app {

class Screening {
 public:
  /// Throws Error if there is nothing to show.
  Screening(Replay& replay, Options options, const Library& library);

  Playable playable();
  /// Returns the exit status.
  int finish();

 private:
  void step();

  Replay& replay_;
  Options options_;
  Session session_;
  MediaShelf shelf_;
  std::string verdict_;
};

}  // namespace troupe::app
