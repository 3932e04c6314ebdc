// Rectangles, circles and lines as quads, measured in pixels. A slanted or curved edge fades out over one pixel, so it
// is smooth without multisampling. Any thread.
#pragma once

#include "render/mesh.hpp"

namespace troupe::app {

struct Brush {
  std::uint32_t color = 0;
  float opacity = 1;
  float stroke = 0;  ///< The width of a line, or of a rim inside a shape's edge. With 0 a shape is filled.
};

void add_rectangle(Mesh& mesh, sf::Vector2f centre, sf::Vector2f size, float angle, const Brush& brush);
void add_circle(Mesh& mesh, sf::Vector2f centre, float radius, const Brush& brush);
void add_line(Mesh& mesh, sf::Vector2f from, sf::Vector2f to, const Brush& brush);

}  // namespace troupe::app
