// Joins Dear ImGui to SFML: events in, triangles out. There can be one at a time. The window's thread only.
#pragma once

#include <SFML/Graphics/RenderTarget.hpp>
#include <SFML/Graphics/Texture.hpp>
#include <SFML/System/Clock.hpp>
#include <deque>
#include <set>
#include <vector>

#include "sfml/window_event.hpp"

namespace troupe::app {

class ImGuiBackend {
 public:
  ImGuiBackend();
  ImGuiBackend(const ImGuiBackend&) = delete;
  ImGuiBackend& operator=(const ImGuiBackend&) = delete;
  ~ImGuiBackend();

  /// The window's pixels to one of ImGui's. It is whole, so that the bitmap font stays crisp on a large screen.
  static float zoom(sf::Vector2u window);

  void handle(const WindowEvent& event) { events_.push_back(event); }
  /// ImGui's calls go between these two.
  void begin_frame(sf::Vector2u window);
  void draw(sf::RenderTarget& target);

 private:
  void feed_events(float scale);
  /// Returns true if a key or button went down or up.
  bool apply(const WindowEvent& event, float scale);
  void apply_key(const WindowEvent& event);

  sf::Texture font_;
  sf::Clock clock_;
  std::deque<WindowEvent> events_;
  std::set<sf::Keyboard::Key> keys_down_;
  std::vector<sf::Vertex> vertices_;
};

}  // namespace troupe::app
