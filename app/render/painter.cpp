#include "render/painter.hpp"

#include "render/geometry.hpp"
#include "render/shapes.hpp"

namespace troupe::app {
namespace {

constexpr std::uint32_t outline_color = 0x0b0b14;

sf::Vector2f vector_of(Figure::Point point) { return {point.x, point.y}; }

float unit_clamped(float fraction) { return std::clamp(fraction, 0.0F, 1.0F); }

Mesh::Quad textured(const Corners& corners, const Region& region, sf::Color color) {
  const Corners texels = corners_between(region.corner, region.corner + region.size);
  return {{{corners[0], color, texels[0]},
           {corners[1], color, texels[1]},
           {corners[2], color, texels[2]},
           {corners[3], color, texels[3]}}};
}

/// Takes the coordinates of figures to pixels.
struct Projection {
  sf::Vector2f origin;
  float scale;
};

Projection through_camera(const RenderList& list, const Viewport& viewport, float blend) {
  const Number zoom = std::lerp(list.previous_camera.scale, list.camera.scale, Number{blend}) * viewport.scale;
  const Vec shift = (list.previous_camera.offset * (1 - blend) + list.camera.offset * blend) * zoom;
  return {viewport.corner - sf::Vector2f(sf::Vector2<Number>(shift.x, shift.y)), static_cast<float>(zoom)};
}

class Painter {
 public:
  Painter(Mesh& mesh, const Atlas& atlas, const Viewport& viewport) : mesh_(mesh), atlas_(atlas), viewport_(viewport) {}

  void add(const Figure& figure, const Projection& projection, float blend) {
    const sf::Vector2f place = vector_of(figure.at) - vector_of(figure.motion) * (1 - blend);
    const sf::Vector2f at = projection.origin + place * projection.scale;
    const sf::Vector2f size = vector_of(figure.size) * projection.scale;
    const Brush brush{figure.color, unit_clamped(figure.opacity), figure.stroke * projection.scale};
    const float reach = std::abs(size.x) + std::abs(size.y);
    switch (figure.form) {
      case Figure::Form::sprite: add_sprite(figure, at, size.x, brush); break;
      case Figure::Form::text: add_text(figure, at, brush); break;
      case Figure::Form::rectangle:
        if (in_sight(at, reach)) add_rectangle(mesh_, at, size, figure.angle, brush);
        break;
      case Figure::Form::circle:
        if (in_sight(at, reach)) add_circle(mesh_, at, size.x, brush);
        break;
      case Figure::Form::line:
        if (in_sight(at, reach + brush.stroke)) add_line(mesh_, at, at + size, brush);
        break;
    }
  }

 private:
  /// Whether anything within `reach` of the point could show. False for what is not finite.
  bool in_sight(sf::Vector2f at, float reach) const {
    const sf::Vector2f inside = at - viewport_.corner;
    return std::isfinite(reach) && inside.x >= -reach && inside.x <= viewport_.size.x + reach && inside.y >= -reach &&
           inside.y <= viewport_.size.y + reach;
  }

  void add_sprite(const Figure& figure, sf::Vector2f at, float scale, const Brush& brush) {
    const Atlas::Sprite& sprite = atlas_.sprite(figure.sheet);
    const Region& region = sprite.frames[figure.frame];
    const sf::Vector2f stretch(figure.flip_x ? -scale : scale, figure.flip_y ? -scale : scale);
    const sf::Vector2f first(-sprite.origin.x * stretch.x, -sprite.origin.y * stretch.y);
    const sf::Vector2f span(region.size.x * stretch.x, region.size.y * stretch.y);
    if (!in_sight(at, std::abs(first.x) + std::abs(first.y) + std::abs(span.x) + std::abs(span.y))) return;

    Corners corners = corners_between(snapped(at + first), snapped(at + first + span));
    if (figure.angle != 0) {
      const sf::Vector2f direction = direction_of(figure.angle);
      corners = corners_between(first, first + span);
      for (sf::Vector2f& corner : corners) corner = at + turned(corner, direction);
    }
    if (figure.flash <= 0)
      return mesh_.add(region.page, textured(corners, region, premultiplied(brush.color, brush.opacity)));
    add_flashing(corners, region, brush, unit_clamped(figure.flash));
  }

  /// The sprite is dimmed, and then its silhouette adds white without covering anything more.
  void add_flashing(const Corners& corners, const Region& region, const Brush& brush, float flash) {
    sf::Color dimmed = premultiplied(brush.color, brush.opacity * (1 - flash));
    dimmed.a = premultiplied(brush.color, brush.opacity).a;
    mesh_.add(region.page, textured(corners, region, dimmed));

    sf::Color glow = premultiplied(draw::white, brush.opacity * flash);
    glow.a = 0;
    Mesh::Quad silhouette = textured(corners, region, glow);
    for (sf::Vertex& vertex : silhouette) vertex.texCoords.x = -vertex.texCoords.x;
    mesh_.add(region.page, silhouette);
  }

  void add_text(const Figure& figure, sf::Vector2f at, const Brush& brush) {
    const std::u32string text = decode_utf8(figure.text);
    if (figure.stroke > 0)
      add_lines(figure, text, at, &Atlas::Letter::rim, premultiplied(outline_color, brush.opacity));
    add_lines(figure, text, at, &Atlas::Letter::ink, premultiplied(brush.color, brush.opacity));
  }

  void add_lines(const Figure& figure, std::u32string_view text, sf::Vector2f at, Region Atlas::Letter::*part,
                 sf::Color color) {
    const float scale = figure.size.x * viewport_.scale;
    const sf::Vector2f cell = sf::Vector2f(Glyph::width, Glyph::height) * scale;
    const float lean = figure.align == Figure::Align::left ? 0 : figure.align == Figure::Align::center ? 0.5F : 1;
    for (std::size_t start = 0; start < text.size(); at.y += cell.y) {
      const std::u32string_view line = text.substr(start, text.find('\n', start) - start);
      start += line.size() + 1;
      sf::Vector2f centre = at + cell / 2.0F - sf::Vector2f(cell.x * static_cast<float>(line.size()) * lean, 0);
      for (const char32_t character : line) {
        const bool blank = character == ' ' || character == '\t' || character == U'\u00a0';
        if (!blank && in_sight(centre, cell.y)) add_centred(atlas_.letter(character).*part, centre, scale, color);
        centre.x += cell.x;
      }
    }
  }

  void add_centred(const Region& region, sf::Vector2f centre, float scale, sf::Color color) {
    const sf::Vector2f half = region.size * (scale / 2);
    mesh_.add(region.page, textured(corners_between(snapped(centre - half), snapped(centre + half)), region, color));
  }

  Mesh& mesh_;
  const Atlas& atlas_;
  const Viewport& viewport_;
};

}  // namespace

void paint(Mesh& mesh, const RenderList& list, const Atlas& atlas, const Viewport& viewport, float blend) {
  const Projection screen{viewport.corner, viewport.scale};
  const Projection world = through_camera(list, viewport, blend);
  Painter painter(mesh, atlas, viewport);
  for (const Figure& figure : list.figures) painter.add(figure, figure.screen ? screen : world, blend);
}

}  // namespace troupe::app
