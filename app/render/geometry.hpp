// The few operations on pixel positions that sprites and shapes share. Plain values: any thread.
#pragma once

#include <SFML/System/Vector2.hpp>
#include <array>
#include <cmath>

namespace troupe::app {

using Corners = std::array<sf::Vector2f, 4>;

/// Clockwise from `first`.
inline Corners corners_between(sf::Vector2f first, sf::Vector2f opposite) {
  return {first, {opposite.x, first.y}, opposite, {first.x, opposite.y}};
}

/// To the nearest corner of a pixel. Edges that meet snap alike, so tiles show no seams.
inline sf::Vector2f snapped(sf::Vector2f point) { return {std::floor(point.x + 0.5F), std::floor(point.y + 0.5F)}; }

inline sf::Vector2f direction_of(float angle) { return {std::cos(angle), std::sin(angle)}; }

/// Turns a point about the origin, as far as the x axis must turn to point along the unit vector `direction`.
inline sf::Vector2f turned(sf::Vector2f point, sf::Vector2f direction) {
  return {point.x * direction.x - point.y * direction.y, point.x * direction.y + point.y * direction.x};
}

}  // namespace troupe::app
