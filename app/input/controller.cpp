#include "input/controller.hpp"

#include <algorithm>
#include <cmath>

#include "input/signals.hpp"

namespace troupe::app {
namespace {

// The gap keeps a stick that rests near the threshold from chattering.
constexpr float tilt_to_press = 0.55F;
constexpr float tilt_to_release = 0.35F;
constexpr float dead_zone = 0.15F;

bool any_has(const Bindings::mapped_type& commands, Control control) {
  return std::ranges::any_of(commands, [&](const auto& command) { return command.second.contains(control); });
}

/// The left stick works as a d-pad too, and the triggers as buttons.
std::optional<int> button_of(const Tilt& tilt) {
  switch (tilt.axis.code) {
    case Control::left_x: return tilt.value > 0 ? Control::right : Control::left;
    case Control::left_y: return tilt.value > 0 ? Control::down : Control::up;
    case Control::left_trigger: return Control::l2;
    case Control::right_trigger: return Control::r2;
    default: return std::nullopt;
  }
}

}  // namespace

std::vector<Input> Controller::handle(const DeviceEvent& event) {
  std::visit([this](const auto& each) { this->take(each); }, event);
  std::vector<Input> inputs = changes();
  if (const auto* letters = std::get_if<Letters>(&event)) {
    for (const auto& [object, commands] : bindings_) {
      if (any_has(commands, {Control::window, Control::text})) inputs.push_back({object, text_signal(letters->text)});
    }
  }
  return inputs;
}

std::vector<Input> Controller::rebind(Bindings bindings) {
  bindings_ = std::move(bindings);
  return changes();
}

bool Controller::binds(Control control) const {
  return std::ranges::any_of(bindings_, [&](const auto& object) { return any_has(object.second, control); });
}

/// Pads report to every window, whichever has the focus.
void Controller::take(const Stroke& stroke) {
  if (!stroke.down) strokes_.erase(stroke.usual);
  if (stroke.down && (focused_ || !stroke.usual.is_pad())) strokes_[stroke.usual] = stroke;
}

void Controller::take(const Tilt& tilt) {
  if (!focused_) return;
  axes_[tilt.axis] = tilt.value;
  const std::optional<int> code = button_of(tilt);
  if (!code) return;
  const Control button{tilt.axis.device, *code};
  const auto before = pressed_by_axes_.extract(tilt.axis);
  const bool was_held = before && before.mapped() == button;
  if (std::abs(tilt.value) >= (was_held ? tilt_to_release : tilt_to_press)) pressed_by_axes_[tilt.axis] = button;
}

void Controller::take(const Unplugged& unplugged) {
  const auto is_its = [&](const auto& entry) { return entry.first.device == unplugged.pad; };
  std::erase_if(strokes_, is_its);
  std::erase_if(axes_, is_its);
  std::erase_if(pressed_by_axes_, is_its);
}

/// Once it is lost, the releases go to some other window.
void Controller::take(const Focus& focus) {
  focused_ = focus.gained;
  if (focused_) return;
  strokes_.clear();
  axes_.clear();
  pressed_by_axes_.clear();
}

std::set<Control> Controller::controls_down_for(const Bindings::mapped_type& commands) const {
  std::set<Control> down;
  for (const auto& [usual, stroke] : strokes_)
    down.insert(stroke.exact && any_has(commands, *stroke.exact) ? *stroke.exact : usual);
  for (const auto& entry : pressed_by_axes_) down.insert(entry.second);
  if (!focused_) down.insert({Control::window, Control::focus_lost});
  return down;
}

/// In hundredths, of whichever axis among them is tilted furthest.
Int Controller::value_of(const std::set<Control>& controls) const {
  float furthest = 0;
  for (const auto& [axis, value] : axes_) {
    if (controls.contains(axis) && std::abs(value) > std::abs(furthest)) furthest = value;
  }
  return std::lround(std::copysign(std::max(std::abs(furthest) - dead_zone, 0.0F) / (1 - dead_zone) * 100, furthest));
}

std::vector<Input> Controller::changes() {
  std::vector<Input> inputs;
  std::set<Name> now;
  for (const auto& [object, commands] : bindings_) {
    const std::set<Control> down = controls_down_for(commands);
    for (const auto& [command, controls] : commands) {
      if (std::ranges::any_of(controls, [&](Control control) { return down.contains(control); }))
        now.emplace(object, command);
      if (std::ranges::none_of(controls, &Control::is_axis)) continue;
      const Int value = value_of(controls);
      if (std::exchange(axes_told_[{object, command}], value) != value)
        inputs.push_back({object, axis_signal(command, value)});
    }
  }
  for (const Name& name : commands_down_) {
    if (!now.contains(name)) inputs.push_back({name.first, {name.second, false}});
  }
  for (const Name& name : now) {
    if (!commands_down_.contains(name)) inputs.push_back({name.first, {name.second, true}});
  }
  commands_down_ = std::move(now);
  return inputs;
}

}  // namespace troupe::app
