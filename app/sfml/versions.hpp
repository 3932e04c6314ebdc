// All that Troupe uses of SFML and that differs between its versions 2 and 3.
#pragma once

#include <SFML/Audio.hpp>
#include <SFML/Graphics/RenderTarget.hpp>
#include <SFML/Graphics/Texture.hpp>
#include <SFML/Window/Event.hpp>
#include <SFML/Window/VideoMode.hpp>
#include <SFML/Window/Window.hpp>
#include <optional>
#include <span>
#include <vector>

#include "os/display.hpp"
#include "sfml/window_event.hpp"

namespace troupe::app::sfml {

inline WindowEvent wheel_event(sf::Mouse::Wheel wheel, float delta) {
  const bool is_vertical = wheel == sf::Mouse::Wheel(0);  // Its name differs.
  return {.what = WindowEvent::wheel, .turn = is_vertical ? sf::Vector2f(0, delta) : sf::Vector2f(delta, 0)};
}

#if SFML_VERSION_MAJOR >= 3

inline sf::VideoMode video_mode(sf::Vector2u size) { return sf::VideoMode(size); }
inline sf::Vector2u desktop_size() { return sf::VideoMode::getDesktopMode().size; }
inline os::WindowHandle handle_of(const sf::Window& window) { return os::WindowHandle(window.getNativeHandle()); }
inline void set_icon(sf::Window& window, sf::Vector2u size, const std::uint8_t* bytes) { window.setIcon(size, bytes); }
inline bool resize(sf::Texture& texture, sf::Vector2u size) { return texture.resize(size); }

/// SFML 3 has no quads, so each becomes two triangles.
inline void draw_quads(sf::RenderTarget& target, std::span<const sf::Vertex> corners, const sf::RenderStates& states) {
  static std::vector<sf::Vertex> triangles;
  triangles.clear();
  for (std::size_t first = 0; first < corners.size(); first += 4) {
    for (const std::size_t corner : {0, 1, 2, 0, 2, 3}) triangles.push_back(corners[first + corner]);
  }
  target.draw(triangles.data(), triangles.size(), sf::PrimitiveType::Triangles, states);
}

inline std::optional<WindowEvent> poll(sf::Window& window) {
  using Event = sf::Event;
  const std::optional<Event> event = window.pollEvent();
  if (!event) return std::nullopt;
  return event->visit([]<class Type>(const Type& it) -> WindowEvent {
    constexpr bool down = std::same_as<Type, Event::KeyPressed> || std::same_as<Type, Event::MouseButtonPressed>;
    if constexpr (std::same_as<Type, Event::Closed>) return {WindowEvent::closed};
    if constexpr (std::same_as<Type, Event::FocusLost>) return {WindowEvent::focus_lost};
    if constexpr (std::same_as<Type, Event::MouseLeft>) return {WindowEvent::pointer_left};
    if constexpr (std::same_as<Type, Event::TextEntered>) return {.what = WindowEvent::letter, .unicode = it.unicode};
    if constexpr (std::same_as<Type, Event::MouseWheelScrolled>) return wheel_event(it.wheel, it.delta);
    if constexpr (std::same_as<Type, Event::MouseMoved>)
      return {.what = WindowEvent::pointer_moved, .place = it.position};
    if constexpr (std::same_as<Type, Event::KeyPressed> || std::same_as<Type, Event::KeyReleased>)
      return {WindowEvent::key, down, it.code, it.control};
    if constexpr (std::same_as<Type, Event::MouseButtonPressed> || std::same_as<Type, Event::MouseButtonReleased>)
      return {.what = WindowEvent::button, .down = down, .which = it.button, .place = it.position};
    return {};
  });
}

/// The argument says whether SFML complained as it looked for one. SFML 3 does of each driver that it passes over.
inline bool found_speaker(bool /*complained*/) { return sf::PlaybackDevice::getDevice().has_value(); }
/// What follows the rate in SoundStream::initialize.
#define TROUPE_SFML_STEREO \
  , { sf::SoundChannel::FrontLeft, sf::SoundChannel::FrontRight }

#else

inline sf::VideoMode video_mode(sf::Vector2u size) { return {size.x, size.y}; }
inline sf::Vector2u desktop_size() {
  const sf::VideoMode desktop = sf::VideoMode::getDesktopMode();
  return {desktop.width, desktop.height};
}
inline os::WindowHandle handle_of(const sf::Window& window) { return os::WindowHandle(window.getSystemHandle()); }
inline void set_icon(sf::Window& window, sf::Vector2u size, const std::uint8_t* bytes) {
  window.setIcon(size.x, size.y, bytes);
}
inline bool resize(sf::Texture& texture, sf::Vector2u size) { return texture.create(size.x, size.y); }

inline void draw_quads(sf::RenderTarget& target, std::span<const sf::Vertex> corners, const sf::RenderStates& states) {
  target.draw(corners.data(), corners.size(), sf::Quads, states);
}

inline std::optional<WindowEvent> poll(sf::Window& window) {
  using Event = sf::Event;
  Event it{};
  if (!window.pollEvent(it)) return std::nullopt;
  const bool down = it.type == Event::KeyPressed || it.type == Event::MouseButtonPressed;
  switch (it.type) {
    case Event::Closed: return {{WindowEvent::closed}};
    case Event::LostFocus: return {{WindowEvent::focus_lost}};
    case Event::MouseLeft: return {{WindowEvent::pointer_left}};
    case Event::TextEntered: return {{.what = WindowEvent::letter, .unicode = it.text.unicode}};
    case Event::MouseWheelScrolled: return wheel_event(it.mouseWheelScroll.wheel, it.mouseWheelScroll.delta);
    case Event::MouseMoved: return {{.what = WindowEvent::pointer_moved, .place = {it.mouseMove.x, it.mouseMove.y}}};
    case Event::KeyPressed:
    case Event::KeyReleased: return {{WindowEvent::key, down, it.key.code, it.key.control}};
    case Event::MouseButtonPressed:
    case Event::MouseButtonReleased: {
      const auto [which, x, y] = it.mouseButton;
      return {{.what = WindowEvent::button, .down = down, .which = which, .place = {x, y}}};
    }
    default: return WindowEvent();
  }
}

inline bool found_speaker(bool complained) { return !complained; }
#define TROUPE_SFML_STEREO

#endif

}  // namespace troupe::app::sfml
