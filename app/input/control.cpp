#include "input/control.hpp"

#include <fmt/format.h>

#include <array>
#include <map>
#include <sstream>
#include <vector>

#include <troupe/error.hpp>

namespace troupe::app {
namespace {

/// Each key's name, and its keysym's. Where two rows have one name or one keysym, they are one key, which the first
/// names.
std::vector<std::pair<std::string, std::string>> key_symbols() {
  // clang-format off
  std::vector<std::pair<std::string, std::string>> keys{
      {"Up", "Up"}, {"Down", "Down"}, {"Left", "Left"}, {"Right", "Right"}, {"Space", "space"},
      {"Enter", "Return"}, {"Return", "Return"}, {"Enter", "KP_Enter"}, {"Escape", "Escape"}, {"Esc", "Escape"},
      {"Tab", "Tab"}, {"Backspace", "BackSpace"}, {"Insert", "Insert"}, {"Delete", "Delete"},
      {"Home", "Home"}, {"End", "End"}, {"PageUp", "Prior"}, {"PageDown", "Next"}, {"Pause", "Pause"}, {"Menu", "Menu"},
      {"LeftShift", "Shift_L"}, {"RightShift", "Shift_R"}, {"LeftAlt", "Alt_L"}, {"RightAlt", "Alt_R"},
      {"LeftControl", "Control_L"}, {"RightControl", "Control_R"}, {"LeftCtrl", "Control_L"}, {"RightCtrl", "Control_R"},
      {"Comma", "comma"}, {"Period", "period"}, {"Slash", "slash"}, {"Backslash", "backslash"},
      {"Semicolon", "semicolon"}, {"Quote", "apostrophe"}, {"Backquote", "grave"},
      {"Minus", "minus"}, {"Equal", "equal"}, {"LeftBracket", "bracketleft"}, {"RightBracket", "bracketright"},
      {"NumpadPlus", "KP_Add"}, {"NumpadMinus", "KP_Subtract"}, {"NumpadTimes", "KP_Multiply"}, {"NumpadDivide", "KP_Divide"}};
  // clang-format on
  for (int letter = 0; letter < 26; ++letter)
    keys.emplace_back(std::string{char('A' + letter)}, std::string{char('a' + letter)});
  for (int number = 1; number <= 12; ++number)
    keys.emplace_back(fmt::format("F{}", number), fmt::format("F{}", number));
  for (int digit = 0; digit <= 9; ++digit) {
    keys.emplace_back(std::to_string(digit), std::to_string(digit));
    keys.emplace_back(fmt::format("Numpad{}", digit), fmt::format("KP_{}", digit));
  }
  return keys;
}

/// The rows of a keyboard of the USA, each with the X11 code of its first key.
constexpr auto key_rows =
    std::to_array<std::pair<int, const char*>>({{10, "1 2 3 4 5 6 7 8 9 0 Minus Equal"},
                                                {24, "Q W E R T Y U I O P LeftBracket RightBracket"},
                                                {38, "A S D F G H J K L Semicolon Quote Backquote"},
                                                {51, "Backslash Z X C V B N M Comma Period Slash"}});

/// In the order of Control::Pad.
constexpr const char* pad_names =
    "Left Right Up Down A B X Y L R Back Start L2 R2 LeftStick RightStick "
    "LeftX LeftY RightX RightY LeftTrigger RightTrigger";

std::string folded(std::string_view name) {
  std::string letters;
  for (const char letter : name) {
    if (letter == ' ' || letter == '-' || letter == '_') continue;
    letters += letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  return letters;
}

struct Names {
  Names() {
    for (const auto& [name, keysym] : key_symbols()) {
      const Control next{Control::symbol, int(by_keysym.size())};
      const Control known = by_folded_name.contains(folded(name)) ? by_folded_name.at(folded(name)) : next;
      add(name, by_keysym.try_emplace(keysym, known).first->second);
    }
    for (const auto& [first, row] : key_rows) add_each("At.", row, {Control::position, first});
    add_each("", "Text FocusLost", {Control::window, Control::text});
    for (int pad = 0; pad < Control::pad_count; ++pad) {
      add_each(fmt::format("Pad{}.", pad + 1), pad_names, {pad, Control::left});
      for (int button = 0; button < Control::left; ++button)
        add(fmt::format("Pad{}.Button{}", pad + 1, button), {pad, button});
    }
  }

  void add(const std::string& name, Control control) {
    by_folded_name[folded(name)] = control;
    names.try_emplace(control, name);
  }

  void add_each(const std::string& prefix, const char* words, Control first) {
    std::istringstream each(words);
    for (std::string word; each >> word; ++first.code) add(prefix + word, first);
  }

  std::map<std::string, Control> by_folded_name;
  std::map<std::string, Control> by_keysym;
  std::map<Control, std::string> names;
};

const Names& all_names() {
  static const Names names;
  return names;
}

std::optional<Control> control_in(const std::map<std::string, Control>& table, const std::string& key) {
  const auto found = table.find(key);
  return found != table.end() ? std::optional(found->second) : std::nullopt;
}

}  // namespace

std::optional<Control> find_control(std::string_view name) {
  return control_in(all_names().by_folded_name, folded(name));
}
std::optional<Control> key_with_symbol(std::string_view keysym) {
  return control_in(all_names().by_keysym, std::string(keysym));
}

std::string name_of(Control control) {
  const auto found = all_names().names.find(control);
  return found != all_names().names.end() ? found->second : "";
}

std::string unknown_control(std::string_view name) {
  std::vector<std::string> candidates;
  for (const auto& entry : all_names().by_folded_name) candidates.push_back(entry.first);
  // People often write "Shift" for a key that comes as a pair.
  const std::string paired = "left" + folded(name);
  const std::string match = all_names().by_folded_name.contains(paired) ? paired : nearest(folded(name), candidates);
  if (match.empty())
    return fmt::format("unknown key '{}'; keys have names such as A, Space, Comma and Pad1.Start", name);
  return fmt::format("unknown key '{}'; did you mean '{}'?", name, name_of(all_names().by_folded_name.at(match)));
}

}  // namespace troupe::app
