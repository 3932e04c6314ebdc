// Gamepads, known by SDL's table of their buttons. Each takes the lowest free number when it is plugged in. Main thread
// only, and one Pads at a time.
#pragma once

#include <array>
#include <vector>

#include "input/device_event.hpp"

namespace troupe::app {

class Pads {
 public:
  /// If SDL cannot start, there are simply no pads.
  Pads();
  Pads(const Pads&) = delete;
  Pads& operator=(const Pads&) = delete;
  ~Pads();

  std::vector<DeviceEvent> poll();

 private:
  std::array<void*, Control::pad_count> open_{};
};

}  // namespace troupe::app
