// What the painters of sprites, text and maps have in common. Use a Stage from one thread at a time.
#pragma once

#include "render/atlas.hpp"
#include "render/geometry.hpp"
#include "render/mesh.hpp"
#include "render/shapes.hpp"
#include "render/viewport.hpp"

namespace troupe::app {

/// Takes the coordinates of figures to pixels.
struct Projection {
  /// Two edges that meet in the world come to one pixel, however they were arrived at.
  sf::Vector2f pixel_of(Vec point) const {
    constexpr Number tie_breaker = 0.5 + 1.0 / 61;
    const Vec exact = origin + point * scale;
    return {float(std::floor(exact.x + tie_breaker)), float(std::floor(exact.y + tie_breaker))};
  }

  Vec origin;
  Number scale;
};

struct Stage {
  /// Whether anything within `reach` of the point could show. False for what is not finite.
  bool in_sight(sf::Vector2f at, float reach) const {
    const sf::Vector2f inside = at - viewport.corner;
    return std::isfinite(reach) && inside.x >= -reach && inside.x <= viewport.size.x + reach && inside.y >= -reach &&
           inside.y <= viewport.size.y + reach;
  }

  void add(const Region& region, const Mesh::Quad& quad) const { mesh.add(region.page, quad, region.is_beside_white); }
  void add(const Region& region, const Corners& corners, sf::Color color) const {
    add(region, textured(corners, region, color));
  }

  static Mesh::Quad textured(const Corners& corners, const Region& region, sf::Color color) {
    const Corners texels = corners_between(region.corner, region.corner + region.size);
    return {{{corners[0], color, texels[0]},
             {corners[1], color, texels[1]},
             {corners[2], color, texels[2]},
             {corners[3], color, texels[3]}}};
  }

  Mesh& mesh;
  const Atlas& atlas;
  const Viewport& viewport;
};

void paint_text(const Stage& stage, const Figure& figure, sf::Vector2f at, const Brush& brush);
/// It looks only at the cells that are in view.
void paint_map(const Stage& stage, const Figure& figure, Vec at, const Projection& projection, Tick tick);

}  // namespace troupe::app
