#include "input/control.hpp"

#include <fmt/core.h>

#include <SFML/Window/Keyboard.hpp>
#include <map>
#include <vector>

#include <troupe/error.hpp>

namespace troupe::app {
namespace {

using Key = sf::Keyboard;
using Codes = std::vector<std::pair<std::string, int>>;

constexpr int pad_count = 4;

Codes key_codes() {
  // clang-format off
  Codes codes{
      {"Up", Key::Up}, {"Down", Key::Down}, {"Left", Key::Left}, {"Right", Key::Right},
      {"Space", Key::Space}, {"Enter", Key::Enter}, {"Return", Key::Enter}, {"Escape", Key::Escape}, {"Esc", Key::Escape},
      {"Tab", Key::Tab}, {"Backspace", Key::Backspace}, {"Insert", Key::Insert}, {"Delete", Key::Delete},
      {"Home", Key::Home}, {"End", Key::End}, {"PageUp", Key::PageUp}, {"PageDown", Key::PageDown},
      {"Pause", Key::Pause}, {"Menu", Key::Menu},
      {"LeftShift", Key::LShift}, {"RightShift", Key::RShift}, {"LeftAlt", Key::LAlt}, {"RightAlt", Key::RAlt},
      {"LeftControl", Key::LControl}, {"RightControl", Key::RControl},
      {"LeftCtrl", Key::LControl}, {"RightCtrl", Key::RControl},
      {"Comma", Key::Comma}, {"Period", Key::Period}, {"Slash", Key::Slash}, {"Backslash", Key::Backslash},
      {"Semicolon", Key::Semicolon}, {"Quote", Key::Quote}, {"Backquote", Key::Tilde},
      {"Minus", Key::Hyphen}, {"Equal", Key::Equal}, {"LeftBracket", Key::LBracket}, {"RightBracket", Key::RBracket},
      {"NumpadPlus", Key::Add}, {"NumpadMinus", Key::Subtract},
      {"NumpadTimes", Key::Multiply}, {"NumpadDivide", Key::Divide}};
  // clang-format on
  for (int letter = 0; letter < 26; ++letter) codes.emplace_back(fmt::format("{:c}", 'A' + letter), Key::A + letter);
  for (int number = 1; number <= 12; ++number) codes.emplace_back(fmt::format("F{}", number), Key::F1 + number - 1);
  for (int digit = 0; digit <= 9; ++digit) {
    codes.emplace_back(fmt::format("{}", digit), Key::Num0 + digit);
    codes.emplace_back(fmt::format("Numpad{}", digit), Key::Numpad0 + digit);
  }
  return codes;
}

/// The lettered names follow the numbering that Linux gives the commonest pads; ButtonN serves for any other.
Codes pad_codes() {
  Codes codes{{"Left", Control::left}, {"Right", Control::right}, {"Up", Control::up}, {"Down", Control::down}};
  int number = 0;
  for (const char* name : {"A", "B", "X", "Y", "L", "R", "Back", "Start"}) codes.emplace_back(name, number++);
  for (int button = 0; button < Control::left; ++button) codes.emplace_back(fmt::format("Button{}", button), button);
  return codes;
}

std::string folded(std::string_view name) {
  std::string letters;
  for (const char letter : name) {
    if (letter == ' ' || letter == '-' || letter == '_') continue;
    letters += letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  return letters;
}

struct NamedControl {
  std::string name;
  Control control;
};

const std::map<std::string, NamedControl>& controls_by_folded_name() {
  static const auto table = [] {
    std::map<std::string, NamedControl> controls;
    const auto add = [&](const std::string& name, Control control) { controls[folded(name)] = {name, control}; };
    for (const auto& [name, code] : key_codes()) add(name, {Control::keyboard, code});
    for (int pad = 0; pad < pad_count; ++pad) {
      for (const auto& [name, code] : pad_codes()) add(fmt::format("Pad{}.{}", pad + 1, name), {pad, code});
    }
    return controls;
  }();
  return table;
}

}  // namespace

std::optional<Control> find_control(std::string_view name) {
  const auto found = controls_by_folded_name().find(folded(name));
  if (found == controls_by_folded_name().end()) return std::nullopt;
  return found->second.control;
}

std::string unknown_control(std::string_view name) {
  std::vector<std::string> candidates;
  for (const auto& entry : controls_by_folded_name()) candidates.push_back(entry.first);
  // People often write "Shift" for a key that comes as a pair.
  const std::string paired = "left" + folded(name);
  const std::string match = controls_by_folded_name().contains(paired) ? paired : nearest(folded(name), candidates);
  if (match.empty())
    return fmt::format("unknown key '{}'; keys have names such as A, Space, Comma and Pad1.Start", name);
  return fmt::format("unknown key '{}'; did you mean '{}'?", name, controls_by_folded_name().at(match).name);
}

}  // namespace troupe::app
