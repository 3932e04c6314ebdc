// Turns the window's mouse events into those of the scene's view. Main thread only.
#pragma once

#include <set>
#include <string>
#include <vector>

#include <troupe/mouse.hpp>

#include "render/viewport.hpp"
#include "sfml/window_event.hpp"

namespace troupe::app {

class MouseReader {
 public:
  std::vector<MouseEvent> handle(const WindowEvent& event, const Viewport& viewport);
  bool dragging() const { return !held_.empty(); }

 private:
  /// Returns false if the mouse is over the bars around the view, and is dragging nothing.
  bool move_to(sf::Vector2i place, const Viewport& viewport);
  std::vector<MouseEvent> click(const WindowEvent& event, const Viewport& viewport);
  std::vector<MouseEvent> let_go();

  Vec view_pixel_;
  std::set<std::string> held_;
};

}  // namespace troupe::app
