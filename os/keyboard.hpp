// Keys by their positions. SFML 2.5 tells only what the layout has on a key, and for many layouts not even that, so
// this overhears the events on their way to SFML. Main thread only, and one Keyboard at a time.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "os/display.hpp"

namespace troupe::os {

/// Every system's keys go by X11's numbers and names.
struct KeyChange {
  int position = 0;
  std::vector<std::string> symbols;  ///< What the layout has on it: plain first, then with Shift, and so on.
  bool down = false;
  bool with_alt = false;
};

struct FocusChange {
  bool gained = false;
};

using KeyboardEvent = std::variant<KeyChange, FocusChange>;

class Keyboard {
 public:
  using GlFunction = void (*)();

  /// Make it before the window's first poll, with the window's OpenGL context active.
  Keyboard(WindowHandle window, GlFunction (*find_gl_function)(const char* name));
  Keyboard(const Keyboard&) = delete;
  Keyboard& operator=(const Keyboard&) = delete;
  ~Keyboard();

  /// The oldest that has not been taken. A key that repeats goes down again, and not up.
  std::optional<KeyboardEvent> next();
  /// In the layout that is in use. Empty if it is no single letter.
  std::string printed_on(int position) const;

 private:
  void* overheard_;  ///< The X display, or the HWND.
};

}  // namespace troupe::os
