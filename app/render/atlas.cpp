#include "render/atlas.hpp"

#include <algorithm>
#include <deque>

namespace troupe::app {
namespace {

constexpr int usual_page_side = 2048;
constexpr int white_side = 3;

/// A picture that is waiting for its place.
struct Cutting {
  const sf::Image* image;
  sf::IntRect area;
  Region* region;

  // A border that repeats its edge keeps filtering from reaching a neighbour, and tiles from showing seams.
  sf::Vector2i padded() const { return {area.width + 2, area.height + 2}; }
};

sf::Image decode_image(Files& files, const Sheet& sheet) {
  const std::string bytes = files.bytes(sheet.image);
  sf::Image image;
  if (!image.loadFromMemory(bytes.data(), bytes.size())) throw Error("this image is damaged", {sheet.image.string()});
  const sf::Vector2u size = image.getSize();
  if ((size.x / sheet.frame_width) * (size.y / sheet.frame_height) != sheet.frame_count) {
    throw Error("this image changed while it was being read", {sheet.image.string()});
  }
  return image;
}

sf::IntRect frame_area(const Sheet& sheet, const sf::Image& image, std::uint32_t frame) {
  const std::uint32_t columns = image.getSize().x / sheet.frame_width;
  return sf::IntRect(sf::Rect<std::uint32_t>(frame % columns * sheet.frame_width, frame / columns * sheet.frame_height,
                                             sheet.frame_width, sheet.frame_height));
}

bool borders_ink(const Glyph& glyph, int x, int y) {
  for (int neighbour = 0; neighbour < 9; ++neighbour) {
    if (glyph.inked(x + neighbour % 3 - 1, y + neighbour / 3 - 1)) return !glyph.inked(x, y);
  }
  return false;
}

// A glyph's image has its ink on the left, and its rim on the right.
const sf::IntRect ink_area(0, 0, Glyph::width, Glyph::height);
const sf::IntRect rim_area(Glyph::width, 0, Glyph::width + 2, Glyph::height + 2);

sf::Image glyph_image(const Glyph& glyph) {
  sf::Image image;
  image.create(rim_area.left + rim_area.width, rim_area.height, sf::Color::Transparent);
  for (int y = 0; y < rim_area.height; ++y) {
    for (int x = 0; x < rim_area.width; ++x) {
      if (glyph.inked(x, y)) image.setPixel(x, y, sf::Color::White);
      if (borders_ink(glyph, x - 1, y - 1)) image.setPixel(rim_area.left + x, y, sf::Color::White);
    }
  }
  return image;
}

/// Lays the cuttings out on shelves, tallest first, and returns the size of each page.
std::vector<sf::Vector2i> shelve(std::vector<Cutting>& cuttings) {
  std::stable_sort(cuttings.begin(), cuttings.end(),
                   [](const Cutting& a, const Cutting& b) { return a.area.height > b.area.height; });
  int side = usual_page_side;
  for (const Cutting& each : cuttings) side = std::max({side, each.padded().x, each.padded().y + white_side});

  const sf::Vector2i empty_page(white_side, white_side);
  std::vector<sf::Vector2i> pages{empty_page};
  sf::Vector2i next(0, white_side);
  for (const Cutting& cutting : cuttings) {
    const sf::Vector2i size = cutting.padded();
    if (next.x + size.x > side) next = {0, pages.back().y};
    if (next.y + size.y > side) next = {0, pages.emplace_back(empty_page).y};
    *cutting.region = {static_cast<std::uint32_t>(pages.size() - 1), sf::Vector2f(next + sf::Vector2i(1, 1)),
                       sf::Vector2f(size - sf::Vector2i(2, 2))};
    next.x += size.x;
    pages.back() = {std::max(pages.back().x, next.x), std::max(pages.back().y, next.y + size.y)};
  }
  return pages;
}

sf::Image blank_page(sf::Vector2i size) {
  sf::Image white;
  white.create(white_side, white_side, sf::Color::White);
  sf::Image page;
  page.create(size.x, size.y, sf::Color::Transparent);
  page.copy(white, 0, 0);
  return page;
}

void paste(const Cutting& cutting, sf::Image& page) {
  const sf::IntRect& area = cutting.area;
  const sf::Vector2i corner(cutting.region->corner);
  for (int y = -1; y <= area.height; ++y) {
    for (int x = -1; x <= area.width; ++x) {
      const sf::Color color = cutting.image->getPixel(area.left + std::clamp(x, 0, area.width - 1),
                                                      area.top + std::clamp(y, 0, area.height - 1));
      page.setPixel(corner.x + x, corner.y + y, color * sf::Color(color.a, color.a, color.a));
    }
  }
}

}  // namespace

Atlas::Atlas(Files& files, const Assets& assets, const Font& font) {
  std::deque<sf::Image> images;
  std::vector<Cutting> cuttings;
  sprites_.reserve(assets.sheets.size());
  for (const Sheet& sheet : assets.sheets) {
    const sf::Image& image = images.emplace_back(decode_image(files, sheet));
    Sprite& sprite = sprites_.emplace_back();
    sprite.origin = {static_cast<float>(sheet.origin.x), static_cast<float>(sheet.origin.y)};
    sprite.frames.resize(sheet.frame_count);
    for (std::uint32_t frame = 0; frame < sheet.frame_count; ++frame) {
      cuttings.push_back({&image, frame_area(sheet, image, frame), &sprite.frames[frame]});
    }
  }
  for (const auto& [character, glyph] : font) {
    const sf::Image& image = images.emplace_back(glyph_image(glyph));
    cuttings.push_back({&image, ink_area, &letters_[character].ink});
    cuttings.push_back({&image, rim_area, &letters_[character].rim});
  }
  for (const sf::Vector2i size : shelve(cuttings)) pages_.push_back(blank_page(size));
  for (const Cutting& cutting : cuttings) paste(cutting, pages_[cutting.region->page]);
}

const Atlas::Letter& Atlas::letter(char32_t character) const {
  const auto found = letters_.find(character);
  return found != letters_.end() ? found->second : letters_.at(replacement_character);
}

}  // namespace troupe::app
