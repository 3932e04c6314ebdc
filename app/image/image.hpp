// Pixels in memory. A plain value: any thread.
#pragma once

#include <SFML/Graphics/Color.hpp>
#include <SFML/System/Vector2.hpp>
#include <string>
#include <vector>

#include <troupe/error.hpp>

namespace troupe::app {

/// A rectangle of an image's pixels.
struct Area {
  int left = 0;
  int top = 0;
  int width = 0;
  int height = 0;
};

class Image {
 public:
  Image() = default;
  Image(int width, int height, sf::Color fill = sf::Color::Transparent)
      : size_(width, height), pixels_(std::size_t(width) * std::size_t(height), fill) {}
  /// Each pixel is four bytes: red, green, blue and alpha.
  Image(sf::Vector2i size, const std::uint8_t* bytes);

  /// Both throw Error, placed at the file.
  static Image decode(std::string_view bytes, const Location& file);
  std::string as_png(const Location& file) const;

  sf::Vector2i size() const { return size_; }
  const std::uint8_t* bytes() const { return reinterpret_cast<const std::uint8_t*>(pixels_.data()); }
  sf::Color at(int x, int y) const { return pixels_[index_of(x, y)]; }
  sf::Color& at(int x, int y) { return pixels_[index_of(x, y)]; }

  /// Into the top left corner, where it must fit.
  void paste(const Image& other);
  /// Centred in a square, and as large as fits. Each new pixel is the mean of those that it covers.
  Image fitted_to_square(int side) const;

 private:
  std::size_t index_of(int x, int y) const { return std::size_t(y) * std::size_t(size_.x) + std::size_t(x); }

  sf::Vector2i size_;
  std::vector<sf::Color> pixels_;
};

}  // namespace troupe::app
