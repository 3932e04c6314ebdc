#include "render/shapes.hpp"

#include <algorithm>
#include <memory_resource>
#include <numbers>
#include <span>

#include "render/atlas.hpp"
#include "render/geometry.hpp"

namespace troupe::app {
namespace {

constexpr float half_pixel = 0.5F;
constexpr int most_circle_corners = 256;

/// A corner of a convex outline, and the way that it moves when the outline grows by one pixel.
struct Corner {
  sf::Vector2f at;
  sf::Vector2f outward;
};

/// The outline, moved inward by `depth`, in one colour.
struct Contour {
  float depth;
  sf::Color color;

  sf::Vertex through(const Corner& corner) const {
    return {corner.at - corner.outward * depth, color, Atlas::white_texel};
  }
};

void add_band(Mesh& mesh, std::span<const Corner> outline, const Contour& outer, const Contour& inner) {
  const Corner* last = &outline.back();
  for (const Corner& next : outline) {
    mesh.add({outer.through(*last), outer.through(next), inner.through(next), inner.through(*last)});
    last = &next;
  }
}

/// The outline has an even number of corners.
void add_interior(Mesh& mesh, std::span<const Corner> outline, const Contour& edge) {
  for (std::size_t left = 0, right = outline.size() - 1; left + 2 < right; ++left, --right) {
    mesh.add({edge.through(outline[left]), edge.through(outline[left + 1]), edge.through(outline[right - 1]),
              edge.through(outline[right])});
  }
}

/// `depth` is how far it is from the outline to its middle.
void add_smooth(Mesh& mesh, std::span<const Corner> outline, float depth, const Brush& brush) {
  const float stroke = std::max(brush.stroke, 1.0F);
  const bool hollow = brush.stroke > 0 && stroke + half_pixel < depth;
  const sf::Color color = premultiplied(brush.color, brush.opacity * (hollow ? brush.stroke / stroke : 1));
  add_band(mesh, outline, {-half_pixel, sf::Color::Transparent}, {half_pixel, color});
  if (!hollow) return add_interior(mesh, outline, {half_pixel, color});
  add_band(mesh, outline, {half_pixel, color}, {stroke - half_pixel, color});
  add_band(mesh, outline, {stroke - half_pixel, color}, {stroke + half_pixel, sf::Color::Transparent});
}

/// What is thinner than a pixel is drawn a pixel wide, and that much fainter.
void widen_to_a_pixel(float& half_width, Brush& brush) {
  if (half_width >= half_pixel) return;
  brush.opacity *= half_width / half_pixel;
  half_width = half_pixel;
}

std::array<Corner, 4> box_outline(sf::Vector2f centre, sf::Vector2f half, sf::Vector2f direction) {
  std::array<Corner, 4> outline;
  const Corners signs = corners_between({-1, -1}, {1, 1});
  std::transform(signs.begin(), signs.end(), outline.begin(), [&](sf::Vector2f sign) {
    return Corner{centre + turned({sign.x * half.x, sign.y * half.y}, direction), turned(sign, direction)};
  });
  return outline;
}

void add_smooth_box(Mesh& mesh, sf::Vector2f centre, sf::Vector2f half, sf::Vector2f direction, Brush brush) {
  widen_to_a_pixel(half.x, brush);
  widen_to_a_pixel(half.y, brush);
  add_smooth(mesh, box_outline(centre, half, direction), std::min(half.x, half.y), brush);
}

void add_crisp_box(Mesh& mesh, sf::Vector2f centre, sf::Vector2f half, const Brush& brush) {
  const sf::Vector2f low = snapped(centre - half);
  const sf::Vector2f high = snapped(centre + half);
  const auto outline = box_outline((low + high) / 2.0F, (high - low) / 2.0F, {1, 0});
  const sf::Color color = premultiplied(brush.color, brush.opacity);
  const float stroke = std::max(std::round(brush.stroke), 1.0F);
  if (brush.stroke > 0 && 2 * stroke < std::min(high.x - low.x, high.y - low.y)) {
    add_band(mesh, outline, {0, color}, {stroke, color});
  } else {
    add_interior(mesh, outline, {0, color});
  }
}

}  // namespace

void add_rectangle(Mesh& mesh, sf::Vector2f centre, sf::Vector2f size, float angle, const Brush& brush) {
  const sf::Vector2f half(std::abs(size.x) / 2, std::abs(size.y) / 2);
  if (angle == 0 && std::min(half.x, half.y) >= half_pixel) {
    add_crisp_box(mesh, centre, half, brush);
  } else {
    add_smooth_box(mesh, centre, half, direction_of(angle), brush);
  }
}

void add_circle(Mesh& mesh, sf::Vector2f centre, float radius, const Brush& brush) {
  Brush faded = brush;
  radius = std::abs(radius);
  widen_to_a_pixel(radius, faded);
  // With this many corners, no side strays from the circle by more than a seventh of a pixel.
  const std::size_t count =
      2 * static_cast<std::size_t>(std::min(2 + 3 * std::sqrt(radius), most_circle_corners / 2.0F));
  const sf::Vector2f step = direction_of(2 * std::numbers::pi_v<float> / static_cast<float>(count));
  alignas(Corner) std::array<std::byte, sizeof(Corner) * most_circle_corners> room;
  std::pmr::monotonic_buffer_resource on_the_stack(room.data(), room.size());
  std::pmr::vector<Corner> outline(&on_the_stack);
  outline.reserve(count);
  for (sf::Vector2f outward(1, 0); outline.size() < count; outward = turned(outward, step)) {
    outline.push_back({centre + outward * radius, outward});
  }
  add_smooth(mesh, outline, radius, faded);
}

void add_line(Mesh& mesh, sf::Vector2f from, sf::Vector2f to, const Brush& brush) {
  const sf::Vector2f span = to - from;
  const float length = std::hypot(span.x, span.y);
  if (length == 0 || brush.stroke <= 0) return;
  add_smooth_box(mesh, from + span / 2.0F, {length / 2, brush.stroke / 2}, span / length, {brush.color, brush.opacity});
}

}  // namespace troupe::app
