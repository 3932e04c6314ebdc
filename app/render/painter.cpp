#include "render/painter.hpp"

#include "render/brushwork.hpp"

namespace troupe::app {
namespace {

/// In view pixels. Whatever goes further than this in one tick has jumped, and is not shown on its way.
constexpr Number longest_glide = 40;

Vec widened(Figure::Point point) { return {point.x, point.y}; }
sf::Vector2f narrowed(Vec vec) { return {float(vec.x), float(vec.y)}; }
bool is_jump(Vec view_pixels) { return view_pixels.dot(view_pixels) > longest_glide * longest_glide; }

class Painter {
 public:
  Painter(const Stage& stage, const RenderList& list, Number blend) : stage_(stage), list_(list), blend_(blend) {
    const Viewport& viewport = stage.viewport;
    const Vec corner{viewport.corner.x, viewport.corner.y};
    screen_ = {corner, viewport.scale};
    // A zoom about the middle of the view moves the offset, and is no jump.
    const Vec middle = Vec{viewport.size.x, viewport.size.y} / (2 * viewport.scale);
    pan_ = list.camera.offset + middle / list.camera.scale - list.previous_camera.offset -
           middle / list.previous_camera.scale;
    if (is_jump(pan_ * list.camera.scale)) blend_ = 1;
    const Number zoom = std::lerp(list.previous_camera.scale, list.camera.scale, blend_) * viewport.scale;
    world_ = {corner - (list.previous_camera.offset * (1 - blend_) + list.camera.offset * blend_) * zoom, zoom};
  }

  void add(const Figure& figure) const {
    const Projection& projection = figure.screen ? screen_ : world_;
    const Vec motion = widened(figure.motion);
    const bool has_jumped = figure.screen
                                ? is_jump(motion)
                                : is_jump(motion * list_.camera.scale) && is_jump((motion - pan_) * list_.camera.scale);
    const Vec place = widened(figure.at) - motion * (has_jumped ? 0 : 1 - blend_);
    const sf::Vector2f at = narrowed(projection.origin + place * projection.scale);
    const sf::Vector2f size = narrowed(widened(figure.size) * projection.scale);
    const Brush brush{figure.color, std::clamp(figure.opacity, 0.0F, 1.0F), figure.stroke * float(projection.scale)};
    const float reach = std::abs(size.x) + std::abs(size.y);
    switch (figure.form) {
      case Figure::Form::sprite: add_sprite(figure, place, projection, brush); break;
      case Figure::Form::text: paint_text(stage_, figure, at, brush); break;
      case Figure::Form::map: paint_map(stage_, figure, place, projection, list_.tick); break;
      case Figure::Form::rectangle:
        if (stage_.in_sight(at, reach)) add_rectangle(stage_.mesh, at, size, figure.angle, brush);
        break;
      case Figure::Form::circle:
        if (stage_.in_sight(at, reach)) add_circle(stage_.mesh, at, size.x, brush);
        break;
      case Figure::Form::line:
        if (stage_.in_sight(at, reach + brush.stroke)) add_line(stage_.mesh, at, at + size, brush);
        break;
    }
  }

 private:
  void add_sprite(const Figure& figure, Vec place, const Projection& projection, const Brush& brush) const {
    const Atlas::Sprite& sprite = stage_.atlas.sprite(figure.sheet);
    const auto& [region, offset] = sprite.frames[figure.frame];
    const Vec stretch{figure.flip_x ? -figure.size.x : figure.size.x, figure.flip_y ? -figure.size.x : figure.size.x};
    const Vec first{(offset.x - sprite.origin.x) * stretch.x, (offset.y - sprite.origin.y) * stretch.y};
    const Vec span{region.size.x * stretch.x, region.size.y * stretch.y};
    const sf::Vector2f at = narrowed(projection.origin + place * projection.scale);
    const Number reach = std::abs(first.x) + std::abs(first.y) + std::abs(span.x) + std::abs(span.y);
    if (!stage_.in_sight(at, float(reach * projection.scale))) return;

    Corners corners = corners_between(projection.pixel_of(place + first), projection.pixel_of(place + first + span));
    if (figure.angle != 0) {
      const sf::Vector2f direction = direction_of(figure.angle);
      corners = corners_between(narrowed(first * projection.scale), narrowed((first + span) * projection.scale));
      for (sf::Vector2f& corner : corners) corner = at + turned(corner, direction);
    }
    if (figure.flash <= 0) return stage_.add(region, corners, premultiplied(brush.color, brush.opacity));
    add_flashing(corners, region, brush, std::min(figure.flash, 1.0F));
  }

  /// The sprite is dimmed, and then its silhouette adds white without covering anything more.
  void add_flashing(const Corners& corners, const Region& region, const Brush& brush, float flash) const {
    sf::Color dimmed = premultiplied(brush.color, brush.opacity * (1 - flash));
    dimmed.a = premultiplied(brush.color, brush.opacity).a;
    stage_.add(region, corners, dimmed);

    sf::Color glow = premultiplied(draw::white, brush.opacity * flash);
    glow.a = 0;
    Mesh::Quad silhouette = Stage::textured(corners, region, glow);
    // Zero has no sign to go by.
    for (sf::Vertex& vertex : silhouette) vertex.texCoords.x = -std::max(vertex.texCoords.x, 0.001F);
    stage_.add(region, silhouette);
  }

  const Stage& stage_;
  const RenderList& list_;
  Number blend_;
  Vec pan_;  ///< How far the camera has moved in this tick.
  Projection screen_{};
  Projection world_{};
};

}  // namespace

void paint(Mesh& mesh, const RenderList& list, const Atlas& atlas, const Viewport& viewport, float blend) {
  if (mesh.quads().empty()) atlas.glyphs().make_room();
  const Stage stage{mesh, atlas, viewport};
  const Painter painter(stage, list, blend);
  for (const Figure& figure : list.figures) painter.add(figure);
}

}  // namespace troupe::app
