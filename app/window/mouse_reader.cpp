#include "window/mouse_reader.hpp"

#include <array>
#include <utility>

namespace troupe::app {

std::vector<MouseEvent> MouseReader::handle(const sf::Event& event, const Viewport& viewport) {
  switch (event.type) {
    case sf::Event::MouseMoved:
      if (!move_to(event.mouseMove.x, event.mouseMove.y, viewport)) return {{"leave"}};
      return {{"move", view_pixel_}};
    case sf::Event::MouseButtonPressed:
    case sf::Event::MouseButtonReleased: return click(event, viewport);
    case sf::Event::MouseLeft: return held_.empty() ? let_go() : std::vector<MouseEvent>();
    case sf::Event::LostFocus: return let_go();
    default: return {};
  }
}

bool MouseReader::move_to(int x, int y, const Viewport& viewport) {
  // Measured to the middle of the window's pixel.
  const Vec inside{x + 0.5 - viewport.corner.x, y + 0.5 - viewport.corner.y};
  view_pixel_ = inside / viewport.scale;
  return !held_.empty() || (inside.x >= 0 && inside.y >= 0 && inside.x < viewport.size.x && inside.y < viewport.size.y);
}

std::vector<MouseEvent> MouseReader::click(const sf::Event& event, const Viewport& viewport) {
  constexpr std::array names{"left", "right", "middle"};
  const auto [button, x, y] = event.mouseButton;
  if (button > sf::Mouse::Middle || !move_to(x, y, viewport)) return {};
  const std::string name = names.at(button);
  if (event.type == sf::Event::MouseButtonPressed) {
    held_.insert(name);
    return {{"press", view_pixel_, name}};
  }
  held_.erase(name);
  std::vector<MouseEvent> events{{"release", view_pixel_, name}};
  if (!move_to(x, y, viewport)) events.push_back({"leave"});
  return events;
}

/// A window that loses the focus hears of no more releases.
std::vector<MouseEvent> MouseReader::let_go() {
  std::vector<MouseEvent> events;
  for (const std::string& name : std::exchange(held_, {})) events.push_back({"release", view_pixel_, name});
  events.push_back({"leave"});
  return events;
}

}  // namespace troupe::app
