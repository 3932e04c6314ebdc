// Fills a mesh in software: for screenshots and tests, which need no display, and for crowds where there is no graphics
// card. Any thread.
#pragma once

#include "render/atlas.hpp"
#include "render/mesh.hpp"

namespace troupe::app {

class Canvas {
 public:
  /// Takes the nearest texel, which at a whole scale is just what a graphics card shows.
  void draw(const Mesh& mesh, const Atlas& atlas, sf::Vector2u size, sf::Color background);

  /// Row by row, as red, green, blue and alpha.
  const std::uint8_t* bytes() const { return reinterpret_cast<const std::uint8_t*>(pixels_.data()); }
  Image image() const;

 private:
  sf::Vector2u size_;
  std::vector<std::uint32_t> pixels_;
};

}  // namespace troupe::app
