#include "image/image.hpp"

#include <stb/stb_image.h>
#include <stb/stb_image_write.h>

#include <algorithm>
#include <array>
#include <memory>

namespace troupe::app {
namespace {

constexpr int channels = 4;
static_assert(sizeof(sf::Color) == channels);

/// Colours are weighed by their alpha, so that clear pixels do not darken an edge. All beyond the image is clear.
sf::Color mean_of(const Image& image, const Area& area) {
  std::array<std::int64_t, channels> sums{};
  for (int y = std::max(area.top, 0); y < std::min(area.top + area.height, image.size().y); ++y) {
    for (int x = std::max(area.left, 0); x < std::min(area.left + area.width, image.size().x); ++x) {
      const sf::Color pixel = image.at(x, y);
      const std::int64_t alpha = pixel.a;
      sums = {sums[0] + pixel.r * alpha, sums[1] + pixel.g * alpha, sums[2] + pixel.b * alpha, sums[3] + alpha};
    }
  }
  if (sums[3] == 0) return sf::Color::Transparent;
  return {std::uint8_t(sums[0] / sums[3]), std::uint8_t(sums[1] / sums[3]), std::uint8_t(sums[2] / sums[3]),
          std::uint8_t(sums[3] / area.width / area.height)};
}

}  // namespace

Image::Image(sf::Vector2i size, const std::uint8_t* bytes) : Image(size.x, size.y) {
  std::copy_n(bytes, channels * pixels_.size(), reinterpret_cast<std::uint8_t*>(pixels_.data()));
}

Image Image::decode(std::string_view bytes, const Location& file) {
  sf::Vector2i size;
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
      stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), int(bytes.size()), &size.x, &size.y,
                            nullptr, channels),
      stbi_image_free);
  if (!pixels) throw Error("this image is damaged", file);
  return {size, pixels.get()};
}

std::string Image::as_png(const Location& file) const {
  const auto append = [](void* png, void* data, int size) {
    static_cast<std::string*>(png)->append(static_cast<const char*>(data), size);
  };
  std::string png;
  if (stbi_write_png_to_func(append, &png, size_.x, size_.y, channels, bytes(), 0) == 0)
    throw Error("there is not enough memory to encode this image", file);
  return png;
}

void Image::paste(const Image& other) {
  for (int y = 0; y < other.size_.y; ++y) std::copy_n(&other.pixels_[other.index_of(0, y)], other.size_.x, &at(0, y));
}

Image Image::fitted_to_square(int side) const {
  const int longest = std::max(size_.x, size_.y);
  const sf::Vector2i margin = (sf::Vector2i(longest, longest) - size_) / 2;
  const auto start = [&](int place) { return int(std::int64_t{place} * longest / side); };
  const auto length = [&](int place) { return std::max(start(place + 1) - start(place), 1); };
  Image square(side, side);
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x)
      square.at(x, y) = mean_of(*this, {start(x) - margin.x, start(y) - margin.y, length(x), length(y)});
  }
  return square;
}

}  // namespace troupe::app
