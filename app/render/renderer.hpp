// Has the graphics card fill a mesh, with one draw call for each batch. It needs a display. The window's thread only.
#pragma once

#include <SFML/Graphics/RenderTarget.hpp>
#include <SFML/Graphics/Shader.hpp>
#include <SFML/Graphics/Texture.hpp>
#include <vector>

#include "render/atlas.hpp"
#include "render/mesh.hpp"

namespace troupe::app {

class Renderer {
 public:
  /// Both throw Error if the graphics card cannot do what is asked.
  Renderer();
  void upload(const Atlas& atlas);

  /// The mesh must have been painted from the atlas that was uploaded last.
  void draw(const Mesh& mesh, sf::RenderTarget& target);

 private:
  sf::Shader shader_;
  std::vector<sf::Texture> pages_;
};

}  // namespace troupe::app
