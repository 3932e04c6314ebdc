#include "os/display.hpp"

#include <atomic>
#include <cstdio>
#include <cstdlib>

// It defines macros with everyday names, which is why it comes last.
#include <X11/Xlib.h>

namespace troupe::os {
namespace {

std::atomic<XID> missing_window = 0;

int note_failed_request(Display* /*display*/, XErrorEvent* error) {
  if (error->error_code == BadWindow || error->error_code == BadDrawable) missing_window = error->resourceid;
  return 0;
}

/// Xlib allows no return from here, and its own exit() would run destructors under the simulation's feet.
int leave_without_display(Display* /*display*/) {
  std::fputs("troupe: the connection to the display was lost\n", stderr);
  std::fflush(nullptr);
  std::_Exit(1);
}

}  // namespace

DisplayConnection::DisplayConnection() {
  const char* name = std::getenv("DISPLAY");  // NOLINT(concurrency-mt-unsafe): nothing here changes the environment
  if (name == nullptr || *name == '\0') {
    obstacle_ = "DISPLAY is not set";
    return;
  }
  XSetErrorHandler(note_failed_request);
  XSetIOErrorHandler(leave_without_display);
  display_ = XOpenDisplay(name);
  int ignored = 0;
  if (display_ == nullptr) {
    obstacle_ = "cannot open '" + std::string(name) + "'";
  } else if (XQueryExtension(static_cast<Display*>(display_), "GLX", &ignored, &ignored, &ignored) == 0) {
    obstacle_ = "'" + std::string(name) + "' has no OpenGL";
  }
}

bool DisplayConnection::destroyed(WindowHandle window) const { return display_ != nullptr && missing_window == window; }

bool DisplayConnection::ask_for_full_screen(WindowHandle window, bool full) const {
  auto* display = static_cast<Display*>(display_);
  XWindowAttributes root{};
  XGetWindowAttributes(display, DefaultRootWindow(display), &root);
  if ((root.all_event_masks & SubstructureRedirectMask) == 0) return false;
  XEvent request{.xclient = {.type = ClientMessage,
                             .window = window,
                             .message_type = XInternAtom(display, "_NET_WM_STATE", False),
                             .format = 32}};
  request.xclient.data.l[0] = full ? 1 : 0;
  request.xclient.data.l[1] = long(XInternAtom(display, "_NET_WM_STATE_FULLSCREEN", False));
  XSendEvent(display, DefaultRootWindow(display), False, SubstructureRedirectMask | SubstructureNotifyMask, &request);
  XFlush(display);
  return true;
}

void DisplayConnection::keep_awake() const {
  XResetScreenSaver(static_cast<Display*>(display_));
  XFlush(static_cast<Display*>(display_));
}

DisplayConnection::~DisplayConnection() {
  if (display_ != nullptr) XCloseDisplay(static_cast<Display*>(display_));
}

}  // namespace troupe::os
