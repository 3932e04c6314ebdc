// Fills a mesh in software, so that screenshots and tests need no display and no graphics card. Any thread.
#pragma once

#include "render/atlas.hpp"
#include "render/mesh.hpp"

namespace troupe::app {

/// Takes the nearest texel, which at a whole scale is just what the window shows.
void rasterize(const Mesh& mesh, const Atlas& atlas, sf::Image& target);

}  // namespace troupe::app
