// The inspector, and the timeline of a replay. It never touches the world: it tells the simulation what it would like
// to see, and draws what comes with the next frame. This folder is the only one that includes Dear ImGui, which is
// not started until something is first shown. The window's thread only.
#pragma once

#include <SFML/Graphics/RenderTarget.hpp>
#include <memory>

#include "playback/simulation.hpp"
#include "render/viewport.hpp"
#include "sfml/window_event.hpp"

namespace troupe::app {

class Inspector {
 public:
  /// With `graph`, the time of ticks is shown even while the inspector is closed.
  Inspector(Simulation& simulation, bool graph);
  ~Inspector();

  /// Returns false if the command is not one of its own.
  bool obey(std::string_view command);
  void handle(const WindowEvent& event);
  bool is_open() const { return open_; }
  bool has_keys() const;

  /// The part of the window, from its top left, that is left for the game.
  sf::Vector2u stage(sf::Vector2u window) const;
  void draw(sf::RenderTarget& target, const Frame& frame, const Viewport& viewport);

 private:
  class Screen;

  void set_open(bool open);
  void go_before_crash();
  Screen& screen();
  bool showing() const { return open_ || graph_ || is_replay_; }

  Simulation& simulation_;
  bool graph_;
  bool is_replay_;
  bool open_ = false;
  std::optional<Crash> last_crash_;
  std::unique_ptr<Screen> screen_;
};

}  // namespace troupe::app
