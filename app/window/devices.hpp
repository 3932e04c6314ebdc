// The keyboard, the clipboard and the pads, as one series of events. Main thread only.
#pragma once

#include <set>
#include <utility>

#include "os/keyboard.hpp"
#include "pads/pads.hpp"
#include "sfml/window_event.hpp"

namespace troupe::app {

class Devices {
 public:
  /// The window's OpenGL context must be the active one.
  explicit Devices(os::WindowHandle window);

  /// Call it with each of the window's events, and then `rest`.
  std::vector<DeviceEvent> along_with(const WindowEvent& event);
  std::vector<DeviceEvent> rest();

  /// True once after Alt+Enter, which is in no series; after Ctrl+C; and after a pad has been used.
  bool take_alt_enter() { return std::exchange(alt_enter_, false); }
  bool take_copy() { return std::exchange(copy_, false); }
  bool take_pad_use() { return std::exchange(pad_use_, false); }
  bool was_pad_last() const { return was_pad_last_; }
  const os::Keyboard& keyboard() const { return keyboard_; }

 private:
  /// Both return false if it is no press.
  bool add(const os::KeyboardEvent& event, std::vector<DeviceEvent>& events);
  bool add(const DeviceEvent& event, bool with_alt, std::vector<DeviceEvent>& events);

  os::Keyboard keyboard_;
  Pads pads_;
  std::set<Control> down_;
  bool alt_enter_ = false;
  bool copy_ = false;
  bool pad_use_ = false;
  bool was_pad_last_ = false;
};

}  // namespace troupe::app
