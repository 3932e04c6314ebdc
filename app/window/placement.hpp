// The window's size and place, and full screen. Main thread only.
#pragma once

#include <SFML/Window/VideoMode.hpp>
#include <SFML/Window/Window.hpp>

#include "os/display.hpp"
#include "settings/settings.hpp"

namespace troupe::app {

/// That which the player last gave a window, or else the view, as large as suits the screen.
sf::VideoMode first_size(Vec view, const Settings& settings);

class Placement {
 public:
  Placement(sf::Window& window, const os::DisplayConnection& display, SettingsFile& settings);

  void toggle_full_screen();
  /// Keeps the size, if the player has changed it.
  void remember();

 private:
  void fill_screen(bool fills);

  sf::Window& window_;
  const os::DisplayConnection& display_;
  SettingsFile& settings_;
  sf::Vector2u first_size_;
  sf::Vector2u windowed_size_;
  sf::Vector2i windowed_place_;
};

}  // namespace troupe::app
