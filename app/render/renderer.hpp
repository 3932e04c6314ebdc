// Puts a mesh on the screen, with one draw call for each batch. It needs a display. The window's thread only.
#pragma once

#include <SFML/Graphics/RenderTarget.hpp>
#include <SFML/Graphics/Shader.hpp>
#include <SFML/Graphics/Texture.hpp>
#include <vector>

#include "render/atlas.hpp"
#include "render/canvas.hpp"
#include "render/mesh.hpp"

namespace troupe::app {

class Renderer {
 public:
  /// Both throw Error if the graphics card cannot do what is asked.
  Renderer();
  void upload(const Atlas& atlas);

  /// True if there is no graphics card, and OpenGL itself fills on the processor.
  bool in_software() const { return in_software_; }

  /// Replaces all that the target shows. The atlas must be the one that was uploaded last.
  void draw(const Mesh& mesh, const Atlas& atlas, sf::Color background, sf::RenderTarget& target);

 private:
  void upload(const Atlas& atlas, std::uint32_t page);
  void draw_batches(const Mesh& mesh, sf::RenderTarget& target);

  bool in_software_ = false;
  Canvas canvas_;
  sf::Texture canvas_texture_;
  sf::Shader shader_;
  std::vector<sf::Texture> pages_;
  Int glyphs_revision_ = 0;
};

}  // namespace troupe::app
