// All that Troupe uses of Dear ImGui and that differs between its versions: 1.87 brought a queue of key events.
#pragma once

#include <imgui.h>

#include <algorithm>

namespace troupe::app::imgui {

#if IMGUI_VERSION_NUM >= 18700

using Key = ImGuiKey;

inline void set_key(Key key, bool down) { ImGui::GetIO().AddKeyEvent(key, down); }
inline void set_control(bool down) { set_key(ImGuiMod_Ctrl, down); }
inline void set_shift(bool down) { set_key(ImGuiMod_Shift, down); }
inline void release_keys() { ImGui::GetIO().ClearInputKeys(); }

#else

using Key = ImGuiKey_;

inline void set_key(Key key, bool down) {
  ImGui::GetIO().KeyMap[key] = key;
  ImGui::GetIO().KeysDown[key] = down;
}
inline void set_control(bool down) { ImGui::GetIO().KeyCtrl = down; }
inline void set_shift(bool down) { ImGui::GetIO().KeyShift = down; }
inline void release_keys() {
  std::ranges::fill(ImGui::GetIO().KeysDown, false);
  set_control(false);
  set_shift(false);
}

#endif

}  // namespace troupe::app::imgui
