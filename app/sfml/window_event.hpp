// What a window tells of, in one shape for every SFML. A plain value.
#pragma once

#include <SFML/System/Vector2.hpp>
#include <SFML/Window/Keyboard.hpp>
#include <SFML/Window/Mouse.hpp>

namespace troupe::app {

struct WindowEvent {
  enum What { other, closed, focus_lost, letter, key, button, wheel, pointer_moved, pointer_left };

  What what = other;
  bool down = false;  ///< Of a key or a button.
  sf::Keyboard::Key code = sf::Keyboard::Key::Unknown;
  bool with_control = false;
  char32_t unicode = 0;
  sf::Mouse::Button which = sf::Mouse::Button::Left;
  sf::Vector2i place;
  sf::Vector2f turn;  ///< Of the wheel.
};

}  // namespace troupe::app
