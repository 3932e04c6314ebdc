// The window: events go to the simulation as commands, and its newest frame comes back as pixels and sound.
// Main thread only.
#pragma once

#include "os/display.hpp"
#include "playback/simulation.hpp"

namespace troupe::app {

/// Gives what to play next in the same window, if anything.
using Encore = std::function<std::optional<Playable>()>;

/// Plays until the run is over or the window is closed, and returns the last tick. The display must have no obstacle.
Frame show_in_window(const os::DisplayConnection& display, const Playable& playable, const Encore& encore = {});

}  // namespace troupe::app
