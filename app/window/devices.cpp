#include "window/devices.hpp"

#include <SFML/Window/Clipboard.hpp>
#include <SFML/Window/Context.hpp>

namespace troupe::app {
namespace {

constexpr std::size_t longest_paste = 160;

Letters letters_of(const sf::String& text) {
  const auto bytes = text.substring(0, longest_paste).toUtf8();
  return {{bytes.begin(), bytes.end()}};
}

}  // namespace

Devices::Devices(os::WindowHandle window) : keyboard_(window, sf::Context::getFunction) {}

/// SFML has an event for each press that the keyboard overhears, which keeps keys and letters in order.
std::vector<DeviceEvent> Devices::along_with(const WindowEvent& event) {
  std::vector<DeviceEvent> events;
  constexpr char32_t rub_out = 0x7f;
  if (event.what == WindowEvent::letter && event.unicode >= U' ' && event.unicode != rub_out) {
    events.emplace_back(letters_of(sf::String::fromUtf32(&event.unicode, &event.unicode + 1)));
  }
  if (event.what != WindowEvent::key || !event.down) return events;
  for (bool is_found = false; !is_found;) {
    const std::optional<os::KeyboardEvent> next = keyboard_.next();
    is_found = !next || add(*next, events);
  }
  const auto* last = events.empty() ? nullptr : std::get_if<Stroke>(&events.back());
  const auto is_control_and = [&](const std::string& letter) {
    return event.with_control && last != nullptr &&
           (last->exact ? last->exact == find_control(letter) : last->usual == find_control("At." + letter));
  };
  copy_ |= is_control_and("C");
  if (is_control_and("V")) events.emplace_back(letters_of(sf::Clipboard::getString()));
  return events;
}

std::vector<DeviceEvent> Devices::rest() {
  std::vector<DeviceEvent> events;
  while (const std::optional<os::KeyboardEvent> next = keyboard_.next()) add(*next, events);
  for (const DeviceEvent& event : pads_.poll()) add(event, false, events);
  return events;
}

bool Devices::add(const os::KeyboardEvent& event, std::vector<DeviceEvent>& events) {
  if (const auto* focus = std::get_if<os::FocusChange>(&event)) return add(Focus{focus->gained}, false, events);
  const auto& key = std::get<os::KeyChange>(event);
  Stroke stroke{{Control::position, key.position}, {}, key.down};
  // The first of its symbols that has a name, so that a digit is found even where it takes Shift.
  for (const std::string& symbol : key.symbols) {
    if (!stroke.exact) stroke.exact = key_with_symbol(symbol);
  }
  return add(stroke, key.with_alt, events);
}

bool Devices::add(const DeviceEvent& event, bool with_alt, std::vector<DeviceEvent>& events) {
  const auto* stroke = std::get_if<Stroke>(&event);
  const auto* tilt = std::get_if<Tilt>(&event);
  if (tilt != nullptr && std::abs(tilt->value) > 0.5F) pad_use_ = was_pad_last_ = true;
  if (std::holds_alternative<Focus>(event) || std::holds_alternative<Unplugged>(event)) down_.clear();
  if (stroke == nullptr || !stroke->down) {
    if (stroke != nullptr) down_.erase(stroke->usual);
    events.push_back(event);
    return false;
  }
  if (!down_.insert(stroke->usual).second) return true;
  was_pad_last_ = stroke->usual.is_pad();
  pad_use_ |= was_pad_last_;
  const bool is_alt_enter = with_alt && stroke->exact == find_control("Enter");
  alt_enter_ |= is_alt_enter;
  if (!is_alt_enter) events.push_back(event);
  return true;
}

}  // namespace troupe::app
