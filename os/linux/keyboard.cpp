#include "os/keyboard.hpp"

#include <xkbcommon/xkbcommon.h>

#include <algorithm>
#include <array>
#include <deque>
#include <map>

#include <X11/XKBlib.h>

extern "C" {
using WireToEvent = Bool (*)(Display*, XEvent*, struct _xEvent*);  // NOLINT(bugprone-reserved-identifier): Xlib's
/// Its header, Xlibint.h, defines `min` and `max`.
WireToEvent XESetWireToEvent(Display* display, int type, WireToEvent convert);  // NOLINT(readability-identifier-naming)
}

namespace troupe::os {
namespace {

constexpr std::array overheard_types{KeyPress, KeyRelease, FocusIn, FocusOut};

// Xlib's hooks take no argument of ours.
std::deque<XEvent> overheard;
std::map<int, WireToEvent> usual_conversions;

Bool overhear(Display* display, XEvent* event, struct _xEvent* wire) {
  const Bool is_kept = usual_conversions.begin()->second(display, event, wire);
  if (is_kept != 0) overheard.push_back(*event);
  return is_kept;
}

Bool overhear_queued(Display* /*display*/, XEvent* event, XPointer /*argument*/) {
  if (std::ranges::count(overheard_types, event->type) > 0) overheard.push_back(*event);
  return False;
}

std::vector<std::string> symbols_of(XKeyEvent key) {
  std::vector<std::string> names;
  for (int level = 0; level < 4; ++level) {
    if (const char* name = XKeysymToString(XLookupKeysym(&key, level))) names.emplace_back(name);
  }
  return names;
}

}  // namespace

/// OpenGL alone knows which connection is SFML's.
Keyboard::Keyboard(WindowHandle /*window*/, GlFunction (*find_gl_function)(const char*))
    : overheard_(reinterpret_cast<void* (*)()>(find_gl_function("glXGetCurrentDisplay"))()) {
  auto* own = static_cast<Display*>(overheard_);
  XkbSetDetectableAutoRepeat(own, True, nullptr);
  XEvent none;
  XCheckIfEvent(own, &none, overhear_queued, nullptr);
  for (const int type : overheard_types) usual_conversions[type] = XESetWireToEvent(own, type, overhear);
}

Keyboard::~Keyboard() {
  for (const auto& [type, convert] : usual_conversions)
    XESetWireToEvent(static_cast<Display*>(overheard_), type, convert);
  overheard.clear();
}

std::optional<KeyboardEvent> Keyboard::next() {
  if (overheard.empty()) return std::nullopt;
  const XEvent event = overheard.front();
  overheard.pop_front();
  if (event.type == FocusIn || event.type == FocusOut) {
    // With no window manager, the window under the pointer is told so just before it is given the focus.
    return FocusChange{event.type == FocusIn || event.xfocus.detail == NotifyPointer};
  }
  const XKeyEvent& key = event.xkey;
  return KeyChange{int(key.keycode), symbols_of(key), key.type == KeyPress, (key.state & Mod1Mask) != 0};
}

std::string Keyboard::printed_on(int position) const {
  auto* own = static_cast<Display*>(overheard_);
  XkbStateRec state{};
  XkbGetState(own, XkbUseCoreKbd, &state);
  auto symbol = xkb_keysym_t(XkbKeycodeToKeysym(own, KeyCode(position), state.group, 0));
  static const std::map<xkb_keysym_t, xkb_keysym_t> as_printed{{XKB_KEY_dead_acute, XKB_KEY_acute},
                                                               {XKB_KEY_dead_grave, XKB_KEY_grave},
                                                               {XKB_KEY_dead_circumflex, XKB_KEY_asciicircum},
                                                               {XKB_KEY_dead_diaeresis, XKB_KEY_diaeresis},
                                                               {XKB_KEY_ssharp, XKB_KEY_ssharp}};
  symbol = as_printed.contains(symbol) ? as_printed.at(symbol) : xkb_keysym_to_upper(symbol);
  std::array<char, 8> letter{};
  xkb_keysym_to_utf8(symbol, letter.data(), letter.size());
  return letter.data();
}

}  // namespace troupe::os
