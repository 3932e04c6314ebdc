#include "window/mouse_reader.hpp"

#include <array>
#include <utility>

namespace troupe::app {

std::vector<MouseEvent> MouseReader::handle(const WindowEvent& event, const Viewport& viewport) {
  switch (event.what) {
    case WindowEvent::pointer_moved:
      if (!move_to(event.place, viewport)) return {{"leave"}};
      return {{"move", view_pixel_}};
    case WindowEvent::button: return click(event, viewport);
    case WindowEvent::pointer_left: return held_.empty() ? let_go() : std::vector<MouseEvent>();
    case WindowEvent::focus_lost: return let_go();
    default: return {};
  }
}

bool MouseReader::move_to(sf::Vector2i place, const Viewport& viewport) {
  // Measured to the middle of the window's pixel.
  const Vec inside{place.x + 0.5 - viewport.corner.x, place.y + 0.5 - viewport.corner.y};
  view_pixel_ = inside / viewport.scale;
  return !held_.empty() || (inside.x >= 0 && inside.y >= 0 && inside.x < viewport.size.x && inside.y < viewport.size.y);
}

std::vector<MouseEvent> MouseReader::click(const WindowEvent& event, const Viewport& viewport) {
  constexpr std::array names{"left", "right", "middle"};
  const auto button = std::size_t(event.which);
  if (button >= names.size() || !move_to(event.place, viewport)) return {};
  const std::string name = names.at(button);
  if (event.down) {
    held_.insert(name);
    return {{"press", view_pixel_, name}};
  }
  held_.erase(name);
  std::vector<MouseEvent> events{{"release", view_pixel_, name}};
  if (!move_to(event.place, viewport)) events.push_back({"leave"});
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
