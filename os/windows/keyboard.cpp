#include "os/keyboard.hpp"

#include <windows.h>

#include <deque>
#include <filesystem>
#include <map>

namespace troupe::os {
namespace {

/// In the main block of keys, X11's numbers are the scan codes and this.
constexpr int position_of_scan_code_0 = 8;
/// The keys that were added later share scan codes with older ones, and are marked as extended.
constexpr int position_of_extended_0 = 0x100;

// A window procedure takes no argument of ours.
std::deque<KeyboardEvent> overheard;
WNDPROC usual_procedure = nullptr;

// clang-format off
const std::map<UINT, std::string> named_keys{
    {VK_UP, "Up"}, {VK_DOWN, "Down"}, {VK_LEFT, "Left"}, {VK_RIGHT, "Right"}, {VK_SPACE, "space"},
    {VK_RETURN, "Return"}, {VK_ESCAPE, "Escape"}, {VK_TAB, "Tab"}, {VK_BACK, "BackSpace"}, {VK_INSERT, "Insert"},
    {VK_DELETE, "Delete"}, {VK_HOME, "Home"}, {VK_END, "End"}, {VK_PRIOR, "Prior"}, {VK_NEXT, "Next"},
    {VK_PAUSE, "Pause"}, {VK_APPS, "Menu"}, {VK_ADD, "KP_Add"}, {VK_SUBTRACT, "KP_Subtract"},
    {VK_MULTIPLY, "KP_Multiply"}, {VK_DIVIDE, "KP_Divide"}};
const std::map<UINT, std::string> named_marks{
    {',', "comma"}, {'.', "period"}, {'/', "slash"}, {'\\', "backslash"}, {';', "semicolon"}, {'\'', "apostrophe"},
    {'`', "grave"}, {'-', "minus"}, {'=', "equal"}, {'[', "bracketleft"}, {']', "bracketright"}};
// clang-format on

/// Its top bits would mark a dead key.
wchar_t letter_of(UINT key) { return LOWORD(MapVirtualKeyW(key, MAPVK_VK_TO_CHAR)); }

std::string symbol_of(UINT key, UINT scan_code, bool is_extended) {
  // With Num Lock off the keypad passes for the arrows and their neighbours, but its scan codes stay.
  constexpr std::string_view keypad = "789-456+1230";
  if (const UINT place = scan_code - 0x47; !is_extended && place < keypad.size() && keypad[place] >= '0')
    return std::string("KP_") + keypad[place];
  if (key == VK_SHIFT) return MapVirtualKeyW(scan_code, MAPVK_VSC_TO_VK_EX) == VK_RSHIFT ? "Shift_R" : "Shift_L";
  if (key == VK_CONTROL) return is_extended ? "Control_R" : "Control_L";
  if (key == VK_MENU) return is_extended ? "Alt_R" : "Alt_L";
  if (key >= '0' && key <= '9') return {char(key)};
  if (key >= 'A' && key <= 'Z') return {char(key - 'A' + 'a')};
  if (key >= VK_F1 && key <= VK_F24) return 'F' + std::to_string(key - VK_F1 + 1);
  if (named_keys.contains(key)) return named_keys.at(key);
  return named_marks.contains(letter_of(key)) ? named_marks.at(letter_of(key)) : "";
}

LRESULT CALLBACK overhear(HWND window, UINT message, WPARAM key, LPARAM details) {
  const bool down = message == WM_KEYDOWN || message == WM_SYSKEYDOWN;
  if (down || message == WM_KEYUP || message == WM_SYSKEYUP) {
    const WORD flags = HIWORD(details);
    const bool is_extended = (flags & KF_EXTENDED) != 0;
    overheard.emplace_back(KeyChange{LOBYTE(flags) + (is_extended ? position_of_extended_0 : position_of_scan_code_0),
                                     {symbol_of(UINT(key), LOBYTE(flags), is_extended)},
                                     down,
                                     (flags & KF_ALTDOWN) != 0});
  } else if (message == WM_SETFOCUS || message == WM_KILLFOCUS) {
    overheard.emplace_back(FocusChange{message == WM_SETFOCUS});
  }
  return CallWindowProcW(usual_procedure, window, message, key, details);
}

WNDPROC replace_procedure(void* window, WNDPROC next) {
  return reinterpret_cast<WNDPROC>(SetWindowLongPtrW(static_cast<HWND>(window), GWLP_WNDPROC, LONG_PTR(next)));
}

}  // namespace

Keyboard::Keyboard(WindowHandle window, GlFunction (* /*find_gl_function*/)(const char*))
    : overheard_(reinterpret_cast<HWND>(window)) {
  usual_procedure = replace_procedure(overheard_, overhear);
  if (GetFocus() == overheard_) overheard.emplace_back(FocusChange{true});
}

Keyboard::~Keyboard() {
  replace_procedure(overheard_, usual_procedure);
  overheard.clear();
}

std::optional<KeyboardEvent> Keyboard::next() {
  if (overheard.empty()) return std::nullopt;
  std::optional<KeyboardEvent> event = overheard.front();
  overheard.pop_front();
  return event;
}

std::string Keyboard::printed_on(int position) const {
  wchar_t letter = letter_of(MapVirtualKeyW(UINT(position - position_of_scan_code_0), MAPVK_VSC_TO_VK));
  CharUpperBuffW(&letter, 1);
  return letter > L' ' ? std::filesystem::path(std::wstring{letter}).string() : "";
}

}  // namespace troupe::os
