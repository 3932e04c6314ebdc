#include "window/placement.hpp"

#include "render/viewport.hpp"
#include "sfml/versions.hpp"

namespace troupe::app {

sf::VideoMode first_size(Vec view, const Settings& settings) {
  const sf::Vector2u screen = sfml::desktop_size();
  // Two thirds of a large screen, and on a small one as much of the usual size as there is room for.
  const auto room = [](Number side, Number usual) { return std::max(side * 2 / 3, std::min(side, usual)); };
  const sf::Vector2u size = settings.width > 0 ? sf::Vector2u(unsigned(settings.width), unsigned(settings.height))
                                               : natural_size(view, {room(screen.x, 1280), room(screen.y, 720)});
  const bool fits = size.x <= screen.x && size.y <= screen.y;
  const sf::Vector2u chosen = fits || screen.x == 0 ? size : sf::Vector2u(Viewport::fit(view, screen).size);
  return sfml::video_mode({std::max(chosen.x, 1U), std::max(chosen.y, 1U)});
}

Placement::Placement(sf::Window& window, const os::DisplayConnection& display, SettingsFile& settings)
    : window_(window), display_(display), settings_(settings), first_size_(window.getSize()) {
  // SFML 2.5 centres a window's height on the screen's width, and only a window manager would put that right.
  const int spare = static_cast<int>(sfml::desktop_size().y) - static_cast<int>(window.getSize().y);
  if (spare >= 0 && window.getPosition().y > spare) window.setPosition({window.getPosition().x, spare / 2});
  if (settings.get().full_screen) fill_screen(true);
}

void Placement::toggle_full_screen() {
  Settings settings = settings_.get();
  fill_screen(settings.full_screen = !settings.full_screen);
  settings_.set(settings);
}

void Placement::fill_screen(bool fills) {
  if (fills) {
    windowed_size_ = window_.getSize();
    windowed_place_ = window_.getPosition();
  }
  if (display_.ask_for_full_screen(sfml::handle_of(window_), fills)) return;
  window_.setSize(fills ? sfml::desktop_size() : windowed_size_);
  window_.setPosition(fills ? sf::Vector2i() : windowed_place_);
}

void Placement::remember() {
  Settings settings = settings_.get();
  const sf::Vector2u size = settings.full_screen ? windowed_size_ : window_.getSize();
  if (size == first_size_) return;
  settings.width = size.x;
  settings.height = size.y;
  settings_.set(settings);
}

}  // namespace troupe::app
