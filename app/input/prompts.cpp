#include "input/prompts.hpp"

#include <algorithm>

namespace troupe::app {
namespace {

constexpr std::string_view prompt_opening = "{key:";
constexpr std::string_view setting_opening = "{setting:";

void fill_settings(std::string& text, const Settings& settings) {
  const auto percent = [](Int level) { return std::to_string(level) + '%'; };
  for (const auto& [name, shown] : {std::pair("volume", settings.muted ? "muted" : percent(settings.volume)),
                                    {"music", percent(settings.music)},
                                    {"effects", percent(settings.effects)},
                                    {"full_screen", settings.full_screen ? "on" : "off"}}) {
    const std::string mark = std::string(setting_opening) + name + '}';
    for (std::size_t at = 0; (at = text.find(mark, at)) != std::string::npos;) text.replace(at, mark.size(), shown);
  }
}

std::string plain_label(Control control) {
  static const std::map<std::string, std::string> marks{
      {"Up", "↑"},        {"Down", "↓"},      {"Left", "←"},       {"Right", "→"},       {"Comma", ","},
      {"Period", "."},    {"Slash", "/"},     {"Minus", "-"},      {"Equal", "="},       {"Quote", "'"},
      {"Semicolon", ";"}, {"Backquote", "`"}, {"Backslash", "\\"}, {"LeftBracket", "["}, {"RightBracket", "]"}};
  const std::string name = name_of(control);
  const std::string last = name.substr(name.find('.') + 1);
  return marks.contains(last) ? marks.at(last) : last;
}

}  // namespace

std::string Prompts::label_of(const std::string& object, const std::string& command) const {
  const auto commands = bindings.find(object);
  if (commands == bindings.end() || !commands->second.contains(command)) return command;
  const std::set<Control>& controls = commands->second.at(command);
  // A key with a name of its own is the same on every keyboard, and so goes first; but not one of the number pad.
  const auto best = std::ranges::min_element(controls, {}, [&](Control control) {
    return std::tuple(control.device == Control::window, control.is_pad() != for_pad,
                      name_of(control).starts_with("Numpad"), control.device == Control::position);
  });
  if (best == controls.end() || best->device == Control::window) return command;
  const std::string printed = best->device == Control::position && printed_on ? printed_on(best->code) : "";
  return printed.empty() ? plain_label(*best) : printed;
}

void Prompts::fill(RenderList& list) const {
  for (Figure& figure : list.figures) {
    std::string& text = figure.text;
    if (text.find(setting_opening) != std::string::npos) fill_settings(text, settings);
    for (std::size_t at = 0; (at = text.find(prompt_opening, at)) != std::string::npos; ++at) {
      const std::size_t first = at + prompt_opening.size();
      const std::size_t end = text.find('}', first);
      const std::size_t dot = text.rfind('.', end);
      if (end == std::string::npos || dot == std::string::npos || dot < first) break;
      text.replace(at, end + 1 - at, label_of(text.substr(first, dot - first), text.substr(dot + 1, end - dot - 1)));
    }
  }
}

bool Prompts::are_in(const RenderList& list) {
  return std::ranges::any_of(list.figures, [](const Figure& figure) {
    return figure.form == Figure::Form::text && (figure.text.find(prompt_opening) != std::string::npos ||
                                                 figure.text.find(setting_opening) != std::string::npos);
  });
}

}  // namespace troupe::app
