// Turns the window's mouse events into those of the scene's view. Main thread only.
#pragma once

#include <SFML/Window/Event.hpp>
#include <set>
#include <string>
#include <vector>

#include <troupe/mouse.hpp>

#include "render/viewport.hpp"

namespace troupe::app {

class MouseReader {
 public:
  std::vector<MouseEvent> handle(const sf::Event& event, const Viewport& viewport);
  bool dragging() const { return !held_.empty(); }

 private:
  /// Returns false if the mouse is over the bars around the view, and is dragging nothing.
  bool move_to(int x, int y, const Viewport& viewport);
  std::vector<MouseEvent> click(const sf::Event& event, const Viewport& viewport);
  std::vector<MouseEvent> let_go();

  Vec view_pixel_;
  std::set<std::string> held_;
};

}  // namespace troupe::app
