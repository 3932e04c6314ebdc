// What the keyboard, the pads and the window do, whichever library tells of it. Plain values: any thread.
#pragma once

#include <variant>

#include "input/control.hpp"

namespace troupe::app {

/// A key or a button went down or up. It has two names: a key's position and its symbol, or a button's meaning and its
/// number. An object that binds the second does not hear the first, so that a user's own bindings win.
struct Stroke {
  Control usual;
  std::optional<Control> exact;
  bool down = false;
};

struct Tilt {
  Control axis;
  float value = 0;  ///< From -1 to 1.
};

struct Unplugged {
  int pad = 0;
};

struct Focus {
  bool gained = false;
};

struct Letters {
  std::string text;
};

using DeviceEvent = std::variant<Stroke, Tilt, Unplugged, Focus, Letters>;

}  // namespace troupe::app
