// Finds out whether a window can be opened, and whether it is still there: SFML and Xlib end the process rather than
// tell. Main thread only.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace troupe::os {

/// As the system knows it: an X window's number, or an HWND.
using WindowHandle = std::uintptr_t;

/// A connection to the display. Keep it for as long as a window is wanted: an X server with no desktop on it resets
/// when its last client leaves, and turns away whoever comes in that moment.
class DisplayConnection {
 public:
  DisplayConnection();
  DisplayConnection(const DisplayConnection&) = delete;
  DisplayConnection& operator=(const DisplayConnection&) = delete;
  ~DisplayConnection();

  /// Why no window can be opened, if none can.
  const std::optional<std::string>& obstacle() const { return obstacle_; }
  /// True once another program has destroyed the window without asking it to close.
  bool destroyed(WindowHandle window) const;

  /// Returns false if there is no window manager to ask.
  bool ask_for_full_screen(WindowHandle window, bool full) const;
  /// Puts off the screen saver, as a key would.
  void keep_awake() const;

 private:
  void* display_ = nullptr;
  std::optional<std::string> obstacle_;
};

}  // namespace troupe::os
