#include "session/input_file.hpp"

#include <algorithm>
#include <charconv>
#include <iomanip>
#include <sstream>

#include <fmt/format.h>

#include <troupe/files.hpp>

#include "console/lower_case.hpp"
#include "input/bindings.hpp"
#include "input/signals.hpp"

namespace troupe::app {
namespace {

/// A word with spaces goes in double quotes, and one that starts with # begins a comment.
std::vector<std::string> words_of(const std::string& line) {
  std::istringstream stream(line);
  std::vector<std::string> words;
  for (std::string word; (stream >> std::ws).peek() != '#' && stream >> std::quoted(word);) words.push_back(word);
  return words;
}

/// NaN if the word is no number.
double number_in(const std::string& word) {
  double number = 0;
  const auto [end, failure] = std::from_chars(word.data(), word.data() + word.size(), number);
  return failure == std::errc() && end == word.data() + word.size() ? number : std::nan("");
}

Tick tick_in(const std::string& word) {
  const double number = number_in(word);
  if (!(number >= 1 && number < 1e15) || number != std::floor(number)) {
    throw Error(fmt::format("the tick must be a whole number from 1, not '{}'", word));
  }
  return static_cast<Tick>(number);
}

double pixel_in(const std::string& word) {
  const double number = number_in(word);
  if (!std::isfinite(number)) throw Error(fmt::format("X and Y are numbers of view pixels, not '{}'", word));
  return number;
}

std::string choice_in(const std::string& word, std::string_view what, const std::vector<std::string>& choices) {
  std::string choice = in_lower_case(word);
  if (std::ranges::find(choices, choice) == choices.end()) throw Error(unknown(what, word, choices));
  return choice;
}

/// An object may be named "pointer" too, and its commands end in down or up.
bool is_for_mouse(const std::vector<std::string>& words) {
  if (words.size() < 3 || in_lower_case(words[1]) != "pointer") return false;
  const std::string last = in_lower_case(words.back());
  return words.size() != 4 || (last != "down" && last != "up");
}

std::optional<Command> signal_in(const std::vector<std::string>& words) {
  if (words.size() != 5) return std::nullopt;
  if (in_lower_case(words[2]) == "types" && in_lower_case(words[3]) == "text") return text_signal(words[4]);
  if (in_lower_case(words[3]) != "at") return std::nullopt;
  const double value = number_in(words[4]);
  if (!(std::abs(value) <= 1)) throw Error(fmt::format("an axis is at a number from -1 to 1, not '{}'", words[4]));
  return axis_signal(words[2], std::llround(100 * value));
}

MouseEvent mouse_event_in(const std::vector<std::string>& words) {
  const std::string action = choice_in(words[2], "pointer action", {"move", "press", "release", "leave"});
  const auto expect = [&](std::size_t fewest, std::size_t most, std::string_view rest) {
    if (words.size() >= fewest && words.size() <= most) return;
    throw Error(fmt::format("expected TICK pointer {}{}, but found {} words", action, rest, words.size()));
  };
  if (action == "leave") {
    expect(3, 3, "");
    return {action};
  }
  action == "move" ? expect(5, 5, " X Y") : expect(5, 6, " X Y [BUTTON]");
  const Vec view_pixel{pixel_in(words[3]), pixel_in(words[4])};
  return {action, view_pixel, words.size() == 6 ? choice_in(words[5], "button", {"left", "right", "middle"}) : "left"};
}

}  // namespace

InputFile::InputFile(const std::filesystem::path& file) {
  std::istringstream text(Files().text(file));
  std::vector<Problem> problems;
  int number = 0;
  for (std::string line; std::getline(text, line);) {
    ++number;
    try {
      add(words_of(line), {file.generic_string(), number});
    } catch (const Error& error) {
      const char* hint = line.find("\u00a0") == std::string::npos ? "" : "; a no-break space (U+00A0) is no space";
      problems.push_back({{file.generic_string(), number}, error.problems().front().message + hint, line});
    }
  }
  if (!problems.empty()) throw Error(problems);
}

void InputFile::add(const std::vector<std::string>& words, const Location& line) {
  if (words.empty()) return;
  if (is_for_mouse(words)) {
    const Tick tick = tick_in(words[0]);
    mouse_events_.emplace(tick, mouse_event_in(words));
    return;
  }
  if (const std::optional<Command> signal = signal_in(words)) {
    commands_.emplace(tick_in(words[0]), std::pair(words[1], *signal));
    receivers_.try_emplace(words[1], Receiver{line});
    return;
  }
  if (words.size() != 4)
    throw Error(fmt::format("expected TICK OBJECT COMMAND down|up, but found {} words", words.size()));
  const std::string edge = choice_in(words[3], "key movement", {"down", "up"});
  commands_.emplace(tick_in(words[0]), std::pair(words[1], Command{words[2], edge == "down"}));
  receivers_.try_emplace(words[1], Receiver{line}).first->second.commands.try_emplace(words[2], line);
}

std::vector<Problem> InputFile::warn_of_names(const std::function<bool(const std::string&)>& test,
                                              std::string_view why) const {
  std::vector<Problem> warnings;
  for (const auto& [name, receiver] : receivers_) {
    if (test(name)) warnings.push_back({receiver.first_named, fmt::format("'{}' {}", name, why)});
  }
  return warnings;
}

std::vector<Problem> InputFile::misspelt(const Scene& scene, Files files) const {
  if (receivers_.empty()) return {};
  Bindings bindings = load_bindings(files, {scene.sources.data_folder / shipped_controls}, scene.controls);
  std::vector<Problem> warnings;
  for (const auto& [name, receiver] : receivers_) {
    std::vector<std::string> bound;
    for (const auto& binding : bindings[name]) bound.push_back(binding.first);
    for (const auto& [command, line] : receiver.commands) {
      if (bound.empty() || bindings[name].contains(command)) continue;
      // The default bindings know nothing of a scene's own commands, so only a near miss counts against them.
      if (scene.controls.empty() && nearest(command, bound).empty()) continue;
      warnings.push_back(
          {line, fmt::format("by the key bindings of '{}', {}", name, unknown("command", command, bound))});
    }
  }
  std::ranges::sort(warnings, {}, [](const Problem& warning) { return warning.where.line; });
  return warnings;
}

void InputFile::feed(World& world, Mouse& mouse, bool signals) {
  const Tick next = world.snapshot().tick() + 1;
  const auto [first_event, last_event] = mouse_events_.equal_range(next);
  for (auto entry = first_event; entry != last_event; ++entry) mouse.add(entry->second);
  const auto [first, last] = commands_.equal_range(next);
  for (auto entry = first; entry != last; ++entry) {
    const auto& [name, command] = entry->second;
    Receiver& receiver = receivers_.at(name);
    receiver.tried = true;
    receiver.found = receiver.found || world.snapshot().get(name);
    deliver(world, name, command, signals);
  }
}

std::vector<Problem> InputFile::unheard() const {
  std::vector<Problem> warnings;
  for (const auto& [name, receiver] : receivers_) {
    if (!receiver.tried || receiver.found) continue;
    warnings.push_back({receiver.first_named, fmt::format("warning: nobody was named '{}' when its input came", name)});
  }
  return warnings;
}

}  // namespace troupe::app
