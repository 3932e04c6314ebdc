#include "render/canvas.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <span>
#include <utility>

namespace troupe::app {
namespace {

using Pixel = std::uint32_t;
using Triangle = std::array<sf::Vertex, 3>;
using Weights = std::array<double, 3>;

static_assert(std::endian::native == std::endian::little, "alpha is taken to be a pixel's highest byte");

struct Surface {
  Pixel* row(int y) const { return pixels + std::ptrdiff_t{y} * size.x; }

  Pixel* pixels;
  sf::Vector2i size;
};

class Page {
 public:
  explicit Page(const Image& image) : bytes_(image.bytes()), width_(image.size().x), height_(image.size().y) {}

  Pixel nearest(std::size_t u, std::size_t v) const { return at(std::min(u, width_ - 1), std::min(v, height_ - 1)); }

  Pixel at(std::size_t u, std::size_t v) const {
    Pixel texel = 0;
    std::memcpy(&texel, bytes_ + (v * width_ + u) * sizeof texel, sizeof texel);
    return texel;
  }

 private:
  const std::uint8_t* bytes_;
  std::size_t width_;
  std::size_t height_;
};

std::uint8_t scaled(unsigned channel, unsigned by) { return static_cast<std::uint8_t>((channel * by + 127) / 255); }

/// Lays the texel, or its silhouette, over the pixel.
void blend(Pixel& pixel, Pixel texel, sf::Color tint, bool silhouette) {
  auto above = std::bit_cast<sf::Color>(texel);
  if (silhouette) above.r = above.g = above.b = above.a;
  const unsigned showing_through = 255 - scaled(above.a, tint.a);
  auto below = std::bit_cast<sf::Color>(pixel);
  const auto mix = [&](std::uint8_t sf::Color::*channel) {
    below.*channel =
        std::uint8_t(std::min(scaled(above.*channel, tint.*channel) + scaled(below.*channel, showing_through), 255));
  };
  mix(&sf::Color::r);
  mix(&sf::Color::g);
  mix(&sf::Color::b);
  pixel = std::bit_cast<Pixel>(below);
}

/// The pixels whose centres lie between two places on one axis.
struct Span {
  Span(float from, float to, int limit)
      : first(pixel_from(std::min(from, to), limit)), end(pixel_from(std::max(from, to), limit)) {}

  static int pixel_from(float place, int limit) {
    if (!(place > 0)) return 0;
    const double corner = std::min<double>(place, limit) - 0.5;
    return int(corner) + (int(corner) < corner ? 1 : 0);
  }

  int first;
  int end;
};

/// Steps through the texels of one axis a pixel at a time, in fixed point.
class Stride {
 public:
  Stride(float from, float to, float first_texel, float last_texel, int pixel) {
    const double rate = (double{last_texel} - first_texel) / (double{to} - from);
    const auto [lowest, highest] = std::minmax<double>({first_texel, last_texel});
    place_ = std::int64_t(
        std::clamp(first_texel + (pixel + 0.5 - from) * rate, lowest, std::max(lowest, highest - 0.001)) * one);
    step_ = std::int64_t(std::clamp(rate, lowest - highest, highest - lowest) * one);
  }

  std::size_t next() { return std::size_t(std::exchange(place_, place_ + step_)) / one; }

 private:
  static constexpr std::int64_t one = std::int64_t{1} << 32;

  std::int64_t place_;
  std::int64_t step_;
};

template <std::size_t Count>
bool of_one_color(const std::array<sf::Vertex, Count>& corners) {
  return std::ranges::all_of(corners, [&](const sf::Vertex& corner) {
    return std::bit_cast<Pixel>(corner.color) == std::bit_cast<Pixel>(corners.front().color);
  });
}

/// As are letters, and sprites and boxes that are not turned.
bool upright_and_even(const Mesh::Quad& quad) {
  const auto upright = [&](sf::Vector2f sf::Vertex::*point) {
    const sf::Vector2f first = quad[0].*point;
    const sf::Vector2f opposite = quad[2].*point;
    return quad[1].*point == sf::Vector2f(opposite.x, first.y) && quad[3].*point == sf::Vector2f(first.x, opposite.y) &&
           std::isfinite(first.x - opposite.x + first.y - opposite.y);
  };
  return upright(&sf::Vertex::position) && upright(&sf::Vertex::texCoords) && of_one_color(quad);
}

void fill_upright(const sf::Vertex& from, const sf::Vertex& to, Page page, Surface target) {
  const Span columns(from.position.x, to.position.x, target.size.x);
  const Span rows(from.position.y, to.position.y, target.size.y);
  if (columns.first == columns.end || rows.first == rows.end) return;
  const sf::Color tint = from.color;
  const bool silhouette = from.texCoords.x < 0;
  const bool as_it_is = std::bit_cast<Pixel>(tint) == ~Pixel{0} && !silhouette;
  const Stride across(from.position.x, to.position.x, std::abs(from.texCoords.x), std::abs(to.texCoords.x),
                      columns.first);
  Stride down(from.position.y, to.position.y, from.texCoords.y, to.texCoords.y, rows.first);
  for (int y = rows.first; y < rows.end; ++y) {
    Pixel* const row = target.row(y);
    const std::size_t v = down.next();
    Stride u = across;
    for (int x = columns.first; x < columns.end; ++x) {
      const Pixel texel = page.at(u.next(), v);
      if (texel == 0) continue;
      as_it_is&& texel >> 24 == 0xff ? void(row[x] = texel) : blend(row[x], texel, tint, silhouette);
    }
  }
}

/// Twice the area of the triangle, positive if it runs clockwise. Swapping `from` and `to` negates it exactly.
double winding(sf::Vector2f from, sf::Vector2f to, sf::Vector2<double> point) {
  return (from.x - point.x) * (to.y - point.y) - (from.y - point.y) * (to.x - point.x);
}

/// A pixel that lies on an edge belongs to just one of the two triangles that share it.
bool owns_edge(sf::Vector2f from, sf::Vector2f to) { return to.y < from.y || (to.y == from.y && to.x > from.x); }

bool covers(const Triangle& triangle, sf::Vector2<double> point, Weights& weights) {
  const auto inside = [&](std::size_t corner) {
    const sf::Vector2f from = triangle[(corner + 1) % 3].position;
    const sf::Vector2f to = triangle[(corner + 2) % 3].position;
    weights[corner] = winding(from, to, point);
    return weights[corner] > 0 || (weights[corner] == 0 && owns_edge(from, to));
  };
  return inside(0) && inside(1) && inside(2);
}

void shade(Pixel& pixel, const Triangle& triangle, const Weights& weights, Page page) {
  const double share = 1 / (weights[0] + weights[1] + weights[2]);
  const auto mixed = [&](auto sf::Vertex::*attribute, auto part) {
    return (weights[0] * (triangle[0].*attribute).*part + weights[1] * (triangle[1].*attribute).*part +
            weights[2] * (triangle[2].*attribute).*part) *
           share;
  };
  const double u = mixed(&sf::Vertex::texCoords, &sf::Vector2f::x);
  const Pixel texel = page.nearest(unsigned(std::abs(u)), unsigned(mixed(&sf::Vertex::texCoords, &sf::Vector2f::y)));
  if (texel == 0) return;
  sf::Color tint = triangle[0].color;
  if (!of_one_color(triangle)) {
    const auto channel = [&](std::uint8_t sf::Color::*part) {
      return std::uint8_t(mixed(&sf::Vertex::color, part) + 0.499);
    };
    tint.r = channel(&sf::Color::r);
    tint.g = channel(&sf::Color::g);
    tint.b = channel(&sf::Color::b);
    tint.a = channel(&sf::Color::a);
  }
  blend(pixel, texel, tint, u < 0);
}

Span extent(const Triangle& triangle, float sf::Vector2f::*axis, int limit) {
  const auto [low, high] =
      std::minmax({triangle[0].position.*axis, triangle[1].position.*axis, triangle[2].position.*axis});
  return {low, high, limit};
}

void fill_triangle(Triangle triangle, Page page, Surface target) {
  const double area = winding(triangle[0].position, triangle[1].position, sf::Vector2<double>(triangle[2].position));
  if (area == 0 || !std::isfinite(area)) return;
  if (area < 0) std::swap(triangle[0], triangle[1]);
  const Span columns = extent(triangle, &sf::Vector2f::x, target.size.x);
  const Span rows = extent(triangle, &sf::Vector2f::y, target.size.y);
  Weights weights{};
  for (int y = rows.first; y < rows.end; ++y) {
    int x = columns.first;
    const auto covered = [&] { return covers(triangle, {x + 0.5, y + 0.5}, weights); };
    while (x < columns.end && !covered()) ++x;
    for (; x < columns.end && covered(); ++x) shade(target.row(y)[x], triangle, weights, page);
  }
}

}  // namespace

[[gnu::flatten]] void Canvas::draw(const Mesh& mesh, const Atlas& atlas, sf::Vector2u size, sf::Color background) {
  size_ = size;
  pixels_.assign(std::size_t{size.x} * size.y, std::bit_cast<Pixel>(background));
  const Surface target{pixels_.data(), sf::Vector2i(size)};
  for (const Mesh::Batch& batch : mesh.batches()) {
    const Page page(atlas.page(batch.page));
    for (const Mesh::Quad& quad : std::span(mesh.quads()).subspan(batch.first, batch.count)) {
      if (upright_and_even(quad)) {
        fill_upright(quad[0], quad[2], page, target);
      } else {
        fill_triangle({quad[0], quad[1], quad[2]}, page, target);
        fill_triangle({quad[0], quad[2], quad[3]}, page, target);
      }
    }
  }
}

Image Canvas::image() const { return {sf::Vector2i(size_), bytes()}; }

}  // namespace troupe::app
