#include "os/display.hpp"

#include <windows.h>

namespace troupe::os {

/// A service has no desktop, and nor has Wine without an X server. Only making a window shows that.
DisplayConnection::DisplayConnection()
    : display_(CreateWindowW(L"STATIC", L"", 0, 0, 0, 0, 0, nullptr, nullptr, nullptr, nullptr)) {
  if (display_ == nullptr) obstacle_ = "no window can be made";
  // Held for good. SDL unloads it with the pads, and Wine's has a thread that would then run on in freed code.
  LoadLibraryExW(L"xinput1_4.dll", nullptr, LOAD_LIBRARY_SEARCH_SYSTEM32);
}

DisplayConnection::~DisplayConnection() { DestroyWindow(static_cast<HWND>(display_)); }

bool DisplayConnection::destroyed(WindowHandle window) const { return IsWindow(reinterpret_cast<HWND>(window)) == 0; }

/// A window with no frame that covers its monitor is what Windows takes for full screen.
bool DisplayConnection::ask_for_full_screen(WindowHandle window, bool full) const {
  static WINDOWPLACEMENT windowed{.length = sizeof windowed};
  auto* own = reinterpret_cast<HWND>(window);
  const LONG style = GetWindowLongW(own, GWL_STYLE);
  if (full) GetWindowPlacement(own, &windowed);
  SetWindowLongW(own, GWL_STYLE, full ? style & ~WS_OVERLAPPEDWINDOW : style | WS_OVERLAPPEDWINDOW);
  MONITORINFO monitor{.cbSize = sizeof monitor};
  GetMonitorInfoW(MonitorFromWindow(own, MONITOR_DEFAULTTONEAREST), &monitor);
  const auto [left, top, right, bottom] = monitor.rcMonitor;
  if (!full) SetWindowPlacement(own, &windowed);
  SetWindowPos(own, HWND_TOP, left, top, right - left, bottom - top,
               SWP_FRAMECHANGED | (full ? 0 : SWP_NOMOVE | SWP_NOSIZE));
  return true;
}

void DisplayConnection::keep_awake() const { SetThreadExecutionState(ES_DISPLAY_REQUIRED); }

}  // namespace troupe::os
