#include "render/renderer.hpp"

#include <fmt/format.h>
#include <SFML/Graphics/Sprite.hpp>
#include <SFML/OpenGL.hpp>
#include <SFML/Window/Context.hpp>

#include "sfml/versions.hpp"

namespace troupe::app {
namespace {

constexpr const char* vertex_shader = R"(
  varying vec2 place;
  void main() {
    gl_Position = gl_ModelViewProjectionMatrix * gl_Vertex;
    gl_FrontColor = gl_Color;
    place = gl_MultiTexCoord0.xy;
  })";

// Within a texel this reads its centre, and only the one pixel that straddles a border between two mixes them. So at
// any scale or angle texels are crisp and of even size, where plain nearest sampling makes some wider than others.
constexpr const char* fragment_shader = R"(
  uniform sampler2D page;
  uniform vec2 texel_size;
  varying vec2 place;
  void main() {
    vec2 border = floor(abs(place) + 0.5);
    vec2 across = clamp((abs(place) - border) / clamp(fwidth(place), 0.0001, 1.0), -0.5, 0.5);
    vec4 texel = texture2D(page, (border + across) * texel_size);
    gl_FragColor = gl_Color * (place.x < 0.0 ? texel.aaaa : texel);
  })";

/// Software OpenGL is quick at large triangles, but takes microseconds to set up each one. Past this many quads it is
/// quicker to fill a Canvas, and hand that over whole.
constexpr std::size_t most_quads_for_software_opengl = 20'000;

bool opengl_is_software() {
  const auto describe = reinterpret_cast<decltype(&glGetString)>(sf::Context::getFunction("glGetString"));
  const auto* name = describe != nullptr ? reinterpret_cast<const char*>(describe(GL_RENDERER)) : nullptr;
  const std::string_view renderer = name != nullptr ? name : "";
  return renderer.starts_with("llvmpipe") || renderer.starts_with("softpipe");
}

}  // namespace

Renderer::Renderer() : in_software_(opengl_is_software()) {
  if (!shader_.loadFromMemory(vertex_shader, fragment_shader)) {
    throw Error("the window needs OpenGL 2, which this display lacks", Location{});
  }
  shader_.setUniform("page", sf::Shader::CurrentTexture);
}

void Renderer::upload(const Atlas& atlas) {
  pages_ = std::vector<sf::Texture>(atlas.glyph_page() + 1);
  glyphs_revision_ = 0;
  for (std::uint32_t page = 0; page < atlas.glyph_page(); ++page) upload(atlas, page);
}

void Renderer::upload(const Atlas& atlas, std::uint32_t page) {
  if (!sfml::resize(pages_[page], sf::Vector2u(atlas.page(page).size()))) {
    throw Error(fmt::format("a sprite is too large for this graphics card, whose textures have sides of at most {}",
                            sf::Texture::getMaximumSize()),
                Location{});
  }
  pages_[page].update(atlas.page(page).bytes());
  pages_[page].setSmooth(true);
}

void Renderer::draw(const Mesh& mesh, const Atlas& atlas, sf::Color background, sf::RenderTarget& target) {
  const Int revision = atlas.glyphs().revision();
  if (std::exchange(glyphs_revision_, revision) != revision && atlas.glyphs().page().size().x > 0)
    upload(atlas, atlas.glyph_page());
  const sf::Vector2u size = target.getSize();
  const bool crowded = in_software_ && mesh.quads().size() > most_quads_for_software_opengl;
  if (crowded && (canvas_texture_.getSize() == size || sfml::resize(canvas_texture_, size))) {
    canvas_.draw(mesh, atlas, size, background);
    canvas_texture_.update(canvas_.bytes());
    target.draw(sf::Sprite(canvas_texture_), sf::BlendNone);
  } else {
    target.clear(background);
    draw_batches(mesh, target);
  }
}

void Renderer::draw_batches(const Mesh& mesh, sf::RenderTarget& target) {
  static_assert(sizeof(Mesh::Quad) == 4 * sizeof(sf::Vertex), "the quads of a batch are drawn as one array");
  sf::RenderStates states(sf::BlendMode(sf::BlendMode::Factor::One, sf::BlendMode::Factor::OneMinusSrcAlpha));
  states.shader = &shader_;
  for (const Mesh::Batch& batch : mesh.batches()) {
    const sf::Texture& page = pages_[batch.page];
    const sf::Vector2f size(page.getSize());
    shader_.setUniform("texel_size", sf::Vector2f(1 / size.x, 1 / size.y));
    states.texture = &page;
    sfml::draw_quads(target, {mesh.quads()[batch.first].data(), 4 * batch.count}, states);
  }
}

}  // namespace troupe::app
