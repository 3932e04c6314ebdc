// Where a scene's view lies among the pixels of a window or an image. A plain value: any thread.
#pragma once

#include <SFML/System/Vector2.hpp>
#include <algorithm>
#include <cmath>

#include <troupe/value.hpp>

namespace troupe::app {

struct Viewport {
  sf::Vector2f corner;
  sf::Vector2f size;
  float scale = 1;  ///< Pixels to one pixel of the view.

  /// As large as fits without changing its shape, and centred.
  static Viewport fit(Vec view, sf::Vector2u pixels) {
    const Number scale = std::min(pixels.x / view.x, pixels.y / view.y);
    const auto whole = [](Number length) { return static_cast<float>(std::round(length)); };
    const sf::Vector2f size(whole(view.x * scale), whole(view.y * scale));
    const sf::Vector2f spare = sf::Vector2f(pixels) - size;
    return {{std::floor(spare.x / 2), std::floor(spare.y / 2)}, size, static_cast<float>(scale)};
  }
};

/// The size of a new window, and of a screenshot: the view at the largest whole scale that fits, or at least at 1.
inline sf::Vector2u natural_size(Vec view, Vec room = {1280, 720}) {
  const Number scale = std::max(1.0, std::floor(std::min(room.x / view.x, room.y / view.y)));
  const auto side = [scale](Number length) { return static_cast<unsigned>(std::clamp(length * scale, 1.0, 8192.0)); };
  return {side(view.x), side(view.y)};
}

}  // namespace troupe::app
