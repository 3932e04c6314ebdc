#include "render/atlas.hpp"

#include <algorithm>
#include <deque>
#include <functional>
#include <map>
#include <span>

namespace troupe::app {
namespace {

constexpr int usual_page_side = 2048;
constexpr int largest_page_side = 4096;
constexpr int white_side = 3;

/// A picture that is waiting for its place.
struct Cutting {
  const Image* image;
  Area area;
  Region* region;

  // A border that repeats its edge keeps filtering from reaching a neighbour, and tiles from showing seams.
  sf::Vector2i padded() const { return {area.width + 2, area.height + 2}; }
  /// With no border and no white beside it.
  bool needs_whole_page() const { return std::max(padded().x, padded().y + white_side) > largest_page_side; }
};

Sheet::Cut cut_of(const Sheet& sheet, const Image& image, std::uint32_t frame) {
  const sf::Vector2u size(image.size());
  const std::uint32_t columns = std::max(size.x / sheet.frame_width, 1U);
  const Sheet::Cut cut = !sheet.cuts.empty()
                             ? sheet.cuts[frame]
                             : Sheet::Cut{frame % columns * sheet.frame_width, frame / columns * sheet.frame_height,
                                          sheet.frame_width, sheet.frame_height};
  if (cut.x + cut.width > size.x || cut.y + cut.height > size.y) {
    throw Error("this image changed while it was being read", {sheet.image.generic_string()});
  }
  return cut;
}

/// Gathers the frames of sheets. Maps share their tilesets, and each picture is packed once.
class FrameCutter {
 public:
  explicit FrameCutter(Files& files) : files_(files) {}

  void add(const Sheet& sheet, Atlas::Sprite& sprite, std::vector<Cutting>& cuttings) {
    auto [known, is_new] = images_.try_emplace(sheet.image);
    if (is_new) known->second = Image::decode(files_.bytes(sheet.image), {sheet.image.generic_string()});
    const Image& image = known->second;
    sprite.origin = sheet.origin;
    sprite.frames.resize(sheet.frame_count);
    for (std::uint32_t frame = 0; frame < sheet.frame_count; ++frame) {
      const auto [x, y, width, height, offset] = cut_of(sheet, image, frame);
      sprite.frames[frame].offset = offset;
      Region* region = &sprite.frames[frame].region;
      const auto [first, is_first] = regions_.try_emplace({&image, x, y, width, height}, region);
      if (!is_first) {
        twins_.emplace_back(region, first->second);
        continue;
      }
      cuttings.push_back({&image, {int(x), int(y), int(width), int(height)}, region});
      // Frames may overlap, so a small file could ask for any number of pixels.
      if ((pixels_[&image] += Int{width} * height) > Int{4} * image.size().x * image.size().y) {
        throw Error("this image is cut into frames that overlap too much", {sheet.image.generic_string()});
      }
    }
  }

  void share_places() const {
    for (const auto& [twin, first] : twins_) *twin = *first;
  }

 private:
  Files& files_;
  std::map<std::filesystem::path, Image> images_;
  std::map<const Image*, Int> pixels_;
  std::map<std::tuple<const Image*, std::uint32_t, std::uint32_t, std::uint32_t, std::uint32_t>, Region*> regions_;
  std::vector<std::pair<Region*, const Region*>> twins_;
};

bool borders_ink(const Glyph& glyph, int x, int y) {
  for (int neighbour = 0; neighbour < 9; ++neighbour) {
    if (glyph.inked(x + neighbour % 3 - 1, y + neighbour / 3 - 1)) return !glyph.inked(x, y);
  }
  return false;
}

// A glyph's image has its ink on the left, and its rim on the right.
const Area ink_area{0, 0, Glyph::width, Glyph::height};
const Area rim_area{Glyph::width, 0, Glyph::width + 2, Glyph::height + 2};

Image glyph_image(const Glyph& glyph) {
  Image image(rim_area.left + rim_area.width, rim_area.height);
  for (int y = 0; y < rim_area.height; ++y) {
    for (int x = 0; x < rim_area.width; ++x) {
      if (glyph.inked(x, y)) image.at(x, y) = sf::Color::White;
      if (borders_ink(glyph, x - 1, y - 1)) image.at(rim_area.left + x, y) = sf::Color::White;
    }
  }
  return image;
}

/// Lays the cuttings out on shelves, tallest first, and returns the size of each page.
std::vector<sf::Vector2i> shelve(std::span<Cutting> cuttings) {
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

Image blank_page(sf::Vector2i size) {
  Image page(size.x, size.y);
  page.paste({white_side, white_side, sf::Color::White});
  return page;
}

void paste(const Cutting& cutting, Image& page) {
  const Area& area = cutting.area;
  const sf::Vector2i corner(cutting.region->corner);
  const int border = cutting.needs_whole_page() ? 0 : 1;
  for (int y = -border; y < area.height + border; ++y) {
    for (int x = -border; x < area.width + border; ++x) {
      const sf::Color color =
          cutting.image->at(area.left + std::clamp(x, 0, area.width - 1), area.top + std::clamp(y, 0, area.height - 1));
      page.at(corner.x + x, corner.y + y) = color * sf::Color(color.a, color.a, color.a);
    }
  }
}

}  // namespace

Atlas::Atlas(Files& files, std::shared_ptr<const Assets> assets, const Font& font,
             const std::filesystem::path& data_folder)
    : assets_(std::move(assets)), glyphs_(std::make_unique<GlyphCache>(files, *assets_, data_folder)) {
  std::vector<Cutting> cuttings;
  FrameCutter cutter(files);
  for (const Sheet& sheet : assets_->sheets) cutter.add(sheet, sprites_.emplace_back(), cuttings);
  for (const Assets::Map& map : assets_->maps) {
    first_of_map_.push_back(sprites_.size());
    for (const Sheet& sheet : map.sheets) cutter.add(sheet, sprites_.emplace_back(), cuttings);
  }
  std::deque<Image> images;
  for (const auto& [character, glyph] : font) {
    const Image& image = images.emplace_back(glyph_image(glyph));
    cuttings.push_back({&image, ink_area, &letters_[character].ink});
    cuttings.push_back({&image, rim_area, &letters_[character].rim});
  }
  const auto first_huge =
      std::stable_partition(cuttings.begin(), cuttings.end(), std::not_fn(&Cutting::needs_whole_page));
  for (const sf::Vector2i size : shelve({cuttings.begin(), first_huge})) pages_.push_back(blank_page(size));
  for (const Cutting& huge : std::span(first_huge, cuttings.end())) {
    *huge.region = {
        std::uint32_t(pages_.size()), {}, sf::Vector2f(sf::Vector2i(huge.area.width, huge.area.height)), false};
    pages_.emplace_back(huge.area.width, huge.area.height);
  }
  for (const Cutting& cutting : cuttings) paste(cutting, pages_[cutting.region->page]);
  cutter.share_places();
}

const Atlas::Letter* Atlas::letter(char32_t character) const {
  const auto found = letters_.find(character);
  return found != letters_.end() ? &found->second : nullptr;
}

}  // namespace troupe::app
