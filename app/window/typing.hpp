// Text that is typed, pasted or copied. Main thread only.
#pragma once

#include <SFML/Window/Event.hpp>

#include "playback/simulation.hpp"

namespace troupe::app {

/// For a simulation that takes text.
void handle_typing(const sf::Event& event, Simulation& simulation);

}  // namespace troupe::app
