#include "input/controller.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::app {
namespace {

// Of 100. The gap keeps a stick that rests near the threshold from chattering.
constexpr float tilt_to_press = 55;
constexpr float tilt_to_release = 35;

Control button_of(const sf::Event::JoystickButtonEvent& event) {
  return {static_cast<int>(event.joystickId), static_cast<int>(event.button)};
}

}  // namespace

std::vector<Input> Controller::handle(const sf::Event& event) {
  switch (event.type) {
    case sf::Event::KeyPressed: set({Control::keyboard, event.key.code}, true); break;
    case sf::Event::KeyReleased: set({Control::keyboard, event.key.code}, false); break;
    // Pads report to every window, whichever has the focus.
    case sf::Event::JoystickButtonPressed: set(button_of(event.joystickButton), focused_); break;
    case sf::Event::JoystickButtonReleased: set(button_of(event.joystickButton), false); break;
    case sf::Event::JoystickMoved: tilt(event.joystickMove); break;
    case sf::Event::JoystickDisconnected: unplug(static_cast<int>(event.joystickConnect.joystickId)); break;
    case sf::Event::GainedFocus: focused_ = true; break;
    case sf::Event::LostFocus:
      // The releases will go to some other window.
      focused_ = false;
      buttons_.clear();
      tilted_.clear();
      break;
    default: return {};
  }
  return changes();
}

std::vector<Input> Controller::rebind(Bindings bindings) {
  bindings_ = std::move(bindings);
  return changes();
}

void Controller::set(Control control, bool down) {
  if (down) {
    buttons_.insert(control);
  } else {
    buttons_.erase(control);
  }
}

void Controller::tilt(const sf::Event::JoystickMoveEvent& move) {
  const bool sideways = move.axis == sf::Joystick::X || move.axis == sf::Joystick::PovX;
  const bool upright = move.axis == sf::Joystick::Y || move.axis == sf::Joystick::PovY;
  if (!focused_ || !(sideways || upright)) return;
  const Axis axis{static_cast<int>(move.joystickId), move.axis};
  const Control direction{axis.first, (sideways ? Control::left : Control::up) + (move.position > 0 ? 1 : 0)};
  const bool held = tilted_.contains(axis) && tilted_[axis] == direction;
  if (std::abs(move.position) >= (held ? tilt_to_release : tilt_to_press)) {
    tilted_[axis] = direction;
  } else {
    tilted_.erase(axis);
  }
}

void Controller::unplug(int pad) {
  std::erase_if(buttons_, [pad](Control control) { return control.device == pad; });
  std::erase_if(tilted_, [pad](const auto& entry) { return entry.second.device == pad; });
}

std::set<Control> Controller::controls_down() const {
  std::set<Control> down = buttons_;
  for (const auto& entry : tilted_) down.insert(entry.second);
  return down;
}

std::vector<Input> Controller::changes() {
  const std::set<Control> down = controls_down();
  const auto is_down = [&](Control control) { return down.contains(control); };
  decltype(commands_down_) now;
  for (const auto& [object, commands] : bindings_) {
    for (const auto& [command, controls] : commands) {
      if (std::any_of(controls.begin(), controls.end(), is_down)) now.emplace(object, command);
    }
  }
  std::vector<Input> inputs;
  for (const auto& entry : commands_down_) {
    if (!now.contains(entry)) inputs.push_back({entry.first, {entry.second, false}});
  }
  for (const auto& entry : now) {
    if (!commands_down_.contains(entry)) inputs.push_back({entry.first, {entry.second, true}});
  }
  commands_down_ = std::move(now);
  return inputs;
}

}  // namespace troupe::app
