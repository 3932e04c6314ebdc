// A picture as textured quads, for the graphics card or a Canvas to fill. A plain value: any thread.
#pragma once

#include <SFML/Graphics/Vertex.hpp>
#include <array>
#include <cstdint>
#include <vector>

namespace troupe::app {

/// Positions are in pixels, texture coordinates in texels, and colours are premultiplied by alpha. A negative x texture
/// coordinate asks for the silhouette of the texel at the positive one: white, with that texel's alpha.
class Mesh {
 public:
  using Quad = std::array<sf::Vertex, 4>;
  /// Neighbouring quads that share a page of the atlas, and so a draw call.
  struct Batch {
    std::uint32_t page = 0;
    std::size_t first = 0;
    std::size_t count = 0;
  };

  void add(std::uint32_t page, const Quad& quad, bool page_has_white = true) {
    if (page_has_white) page_with_white_ = page;
    if (batches_.empty() || batches_.back().page != page) batches_.push_back({page, quads_.size()});
    ++batches_.back().count;
    quads_.push_back(quad);
  }
  /// For a quad of one colour.
  void add(const Quad& quad) { add(page_with_white_, quad); }
  void clear() {
    page_with_white_ = 0;
    quads_.clear();
    batches_.clear();
  }

  const std::vector<Quad>& quads() const { return quads_; }
  const std::vector<Batch>& batches() const { return batches_; }

 private:
  std::vector<Quad> quads_;
  std::vector<Batch> batches_;
  std::uint32_t page_with_white_ = 0;
};

/// From 0xRRGGBB and an opacity between 0 and 1.
inline sf::Color premultiplied(std::uint32_t color, float opacity = 1) {
  const auto channel = [opacity](std::uint32_t value) {
    return static_cast<std::uint8_t>(static_cast<float>(value & 0xff) * opacity + 0.499F);
  };
  return {channel(color >> 16), channel(color >> 8), channel(color), channel(0xff)};
}

}  // namespace troupe::app
