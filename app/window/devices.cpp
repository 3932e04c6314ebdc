#include "window/devices.hpp"

#include <SFML/Window/Clipboard.hpp>
#include <SFML/Window/Context.hpp>

namespace troupe::app {
namespace {

constexpr std::size_t longest_paste = 160;

void* display_of_window() { return reinterpret_cast<void* (*)()>(sf::Context::getFunction("glXGetCurrentDisplay"))(); }

Letters letters_of(const sf::String& text) {
  const auto bytes = text.substring(0, longest_paste).toUtf8();
  return {{bytes.begin(), bytes.end()}};
}

}  // namespace

Devices::Devices() : keyboard_(display_of_window()) {}

/// SFML has a KeyPressed for each press that the keyboard overhears, which keeps keys and letters in order.
std::vector<DeviceEvent> Devices::along_with(const sf::Event& event) {
  std::vector<DeviceEvent> events;
  constexpr sf::Uint32 rub_out = 0x7f;
  if (event.type == sf::Event::TextEntered && event.text.unicode >= U' ' && event.text.unicode != rub_out) {
    events.emplace_back(letters_of(event.text.unicode));
  }
  if (event.type != sf::Event::KeyPressed) return events;
  for (bool is_found = false; !is_found;) {
    const std::optional<DeviceEvent> next = keyboard_.next();
    is_found = !next || add(*next, events);
  }
  const auto* last = events.empty() ? nullptr : std::get_if<Stroke>(&events.back());
  const auto is_control_and = [&](const std::string& letter) {
    return event.key.control && last != nullptr &&
           (last->exact ? last->exact == find_control(letter) : last->usual == find_control("At." + letter));
  };
  copy_ |= is_control_and("C");
  if (is_control_and("V")) events.emplace_back(letters_of(sf::Clipboard::getString()));
  return events;
}

std::vector<DeviceEvent> Devices::rest() {
  std::vector<DeviceEvent> events;
  while (const std::optional<DeviceEvent> next = keyboard_.next()) add(*next, events);
  for (const DeviceEvent& event : pads_.poll()) add(event, events);
  return events;
}

bool Devices::add(const DeviceEvent& event, std::vector<DeviceEvent>& events) {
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
  const bool is_alt_enter = keyboard_.had_alt() && stroke->exact == find_control("Enter");
  alt_enter_ |= is_alt_enter;
  if (!is_alt_enter) events.push_back(event);
  return true;
}

}  // namespace troupe::app
