// Turns the devices' events into commands. Going by events, never by polling, is what makes a tap shorter than a tick
// count. It needs no display. Use a Controller from one thread.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include <troupe/builtins.hpp>

#include "input/bindings.hpp"
#include "input/device_event.hpp"

namespace troupe::app {

struct Input {
  std::string object;
  Command command;  ///< Or one of signals.hpp.
};

/// A command is down while any of its controls is, so its presses and releases always alternate.
class Controller {
 public:
  /// Both return what went down, went up or moved as a result.
  std::vector<Input> handle(const DeviceEvent& event);
  std::vector<Input> rebind(Bindings bindings);

  const Bindings& bindings() const { return bindings_; }
  bool binds(Control control) const;
  bool binds(const Stroke& stroke) const { return binds(stroke.usual) || (stroke.exact && binds(*stroke.exact)); }

 private:
  using Name = std::pair<std::string, std::string>;  ///< Of an object and its command.

  void take(const Stroke& stroke);
  void take(const Tilt& tilt);
  void take(const Unplugged& unplugged);
  void take(const Focus& focus);
  void take(const Letters& /*letters*/) {}
  std::set<Control> controls_down_for(const Bindings::mapped_type& commands) const;
  Int value_of(const std::set<Control>& controls) const;
  std::vector<Input> changes();

  Bindings bindings_;
  bool focused_ = true;
  std::map<Control, Stroke> strokes_;  ///< That are down, by their usual names.
  std::map<Control, float> axes_;
  std::map<Control, Control> pressed_by_axes_;
  std::set<Name> commands_down_;
  std::map<Name, Int> axes_told_;
};

}  // namespace troupe::app
