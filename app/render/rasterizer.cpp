#include "render/rasterizer.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::app {
namespace {

using Triangle = std::array<sf::Vertex, 3>;
using Weights = std::array<double, 3>;

/// Twice the area of the triangle, positive if it runs clockwise. Swapping `from` and `to` negates it exactly.
double winding(sf::Vector2f from, sf::Vector2f to, sf::Vector2<double> point) {
  return (from.x - point.x) * (to.y - point.y) - (from.y - point.y) * (to.x - point.x);
}

/// A pixel that lies on an edge belongs to just one of the two triangles that share it.
bool owns_edge(sf::Vector2f from, sf::Vector2f to) { return to.y < from.y || (to.y == from.y && to.x > from.x); }

bool covers(const Triangle& triangle, sf::Vector2<double> point, Weights& weights) {
  for (std::size_t corner = 0; corner < 3; ++corner) {
    const sf::Vector2f from = triangle[(corner + 1) % 3].position;
    const sf::Vector2f to = triangle[(corner + 2) % 3].position;
    weights[corner] = winding(from, to, point);
    if (!(weights[corner] > 0 || (weights[corner] == 0 && owns_edge(from, to)))) return false;
  }
  const double sum = weights[0] + weights[1] + weights[2];
  for (double& weight : weights) weight /= sum;
  return true;
}

sf::Color shade(const Triangle& triangle, const Weights& weights, const sf::Image& page, sf::Color below) {
  const auto mixed = [&](auto sf::Vertex::*attribute, auto part) {
    return weights[0] * (triangle[0].*attribute).*part + weights[1] * (triangle[1].*attribute).*part +
           weights[2] * (triangle[2].*attribute).*part;
  };
  const double u = mixed(&sf::Vertex::texCoords, &sf::Vector2f::x);
  const double v = mixed(&sf::Vertex::texCoords, &sf::Vector2f::y);
  sf::Color texel = page.getPixel(static_cast<unsigned>(std::abs(u)), static_cast<unsigned>(v));
  if (u < 0) texel = {texel.a, texel.a, texel.a, texel.a};

  const auto above = [&](sf::Uint8 sf::Color::*channel) {
    return mixed(&sf::Vertex::color, channel) * (texel.*channel) / 255;
  };
  const double showing_through = 1 - above(&sf::Color::a) / 255;
  for (const auto channel : {&sf::Color::r, &sf::Color::g, &sf::Color::b}) {
    below.*channel = static_cast<sf::Uint8>(std::min(above(channel) + below.*channel * showing_through + 0.5, 255.0));
  }
  return below;
}

/// The pixels that the triangle may touch along one axis, from the first to one past the last.
std::pair<unsigned, unsigned> extent(const Triangle& triangle, float sf::Vector2f::*axis, unsigned limit) {
  const auto [low, high] =
      std::minmax({triangle[0].position.*axis, triangle[1].position.*axis, triangle[2].position.*axis});
  const auto within = [limit](float place) { return static_cast<unsigned>(std::clamp<double>(place, 0, limit)); };
  return {within(low), within(std::ceil(high))};
}

void fill_triangle(Triangle triangle, const sf::Image& page, sf::Image& target) {
  const double area = winding(triangle[0].position, triangle[1].position, sf::Vector2<double>(triangle[2].position));
  if (area == 0 || !std::isfinite(area)) return;
  if (area < 0) std::swap(triangle[0], triangle[1]);
  const auto [left, right] = extent(triangle, &sf::Vector2f::x, target.getSize().x);
  const auto [top, bottom] = extent(triangle, &sf::Vector2f::y, target.getSize().y);
  Weights weights{};
  for (unsigned y = top; y < bottom; ++y) {
    for (unsigned x = left; x < right; ++x) {
      if (!covers(triangle, {x + 0.5, y + 0.5}, weights)) continue;
      target.setPixel(x, y, shade(triangle, weights, page, target.getPixel(x, y)));
    }
  }
}

}  // namespace

void rasterize(const Mesh& mesh, const Atlas& atlas, sf::Image& target) {
  for (const Mesh::Batch& batch : mesh.batches()) {
    for (std::size_t index = batch.first; index < batch.first + batch.count; ++index) {
      const Mesh::Quad& quad = mesh.quads()[index];
      fill_triangle({quad[0], quad[1], quad[2]}, atlas.pages()[batch.page], target);
      fill_triangle({quad[0], quad[2], quad[3]}, atlas.pages()[batch.page], target);
    }
  }
}

}  // namespace troupe::app
