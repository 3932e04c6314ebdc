// Keys by their positions. SFML 2.5 tells only what the layout has on a key, and for many layouts not even that, so
// this overhears the events on SFML's own connection. Main thread only, and one Keyboard at a time.
#pragma once

#include <optional>
#include <string>

#include "input/device_event.hpp"

namespace troupe::app {

class Keyboard {
 public:
  /// Make it before the window's first poll. The argument is the Display that the window is on.
  explicit Keyboard(void* display);
  Keyboard(const Keyboard&) = delete;
  Keyboard& operator=(const Keyboard&) = delete;
  ~Keyboard();

  /// The oldest stroke or change of focus that has not been taken. A key that repeats goes down again, and not up.
  std::optional<DeviceEvent> next();
  /// When the last stroke was made.
  bool had_alt() const { return had_alt_; }
  /// In the layout that is in use. Empty if it is no single letter.
  std::string printed_on(int position) const;

 private:
  void* display_;
  bool had_alt_ = false;
};

}  // namespace troupe::app
