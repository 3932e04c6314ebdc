// Turns the window's events into commands. Going by events, never by polling, is what makes a tap shorter than a tick
// count. It needs no display. Use a Controller from one thread.
#pragma once

#include <SFML/Window/Event.hpp>
#include <map>
#include <set>
#include <string>
#include <vector>

#include <troupe/builtins.hpp>

#include "input/bindings.hpp"

namespace troupe::app {

struct Input {
  std::string object;
  Command command;
};

/// A command is down while any of its controls is, so its presses and releases always alternate.
class Controller {
 public:
  /// Both return the commands that went down or up as a result.
  std::vector<Input> handle(const sf::Event& event);
  std::vector<Input> rebind(Bindings bindings);

 private:
  using Axis = std::pair<int, sf::Joystick::Axis>;

  void set(Control control, bool down);
  void tilt(const sf::Event::JoystickMoveEvent& move);
  void unplug(int pad);
  std::set<Control> controls_down() const;
  std::vector<Input> changes();

  Bindings bindings_;
  bool focused_ = true;
  std::set<Control> buttons_;
  std::map<Axis, Control> tilted_;
  std::set<std::pair<std::string, std::string>> commands_down_;
};

}  // namespace troupe::app
