#include "fonts/glyph_cache.hpp"

namespace troupe::app {
namespace {

constexpr int glyph_page_side = 2048;
constexpr int first_glyph_page_height = 128;

}  // namespace

std::filesystem::path find_fallback_font(const std::filesystem::path& data_folder) {
  const std::filesystem::path shipped = data_folder / shipped_fallback_font;
  return !data_folder.empty() && Files().is_file(shipped) ? shipped : TROUPE_FALLBACK_FONT;
}

GlyphCache::GlyphCache(Files& files, const Assets& assets, const std::filesystem::path& data_folder)
    : fallback_file_(find_fallback_font(data_folder)) {
  for (const Assets::Font& font : assets.fonts)
    faces_.emplace_back(files.bytes(font.file), Location{font.file.generic_string()});
}

/// Most games never need the fallback font, and it is large.
type::Face* GlyphCache::face(std::uint32_t font) {
  if (font > 0) return &faces_.at(font - 1);
  if (Files files; !std::exchange(has_sought_fallback_, true) && files.is_file(fallback_file_)) {
    fallback_.emplace(files.bytes(fallback_file_), Location{fallback_file_.generic_string()});
  }
  return fallback_ ? &*fallback_ : nullptr;
}

const GlyphCache::Entry* GlyphCache::find(std::uint32_t font, char32_t letter, sf::Vector2i em) {
  const auto key = std::tuple(font, letter, em.x, em.y);
  if (const auto known = entries_.find(key); known != entries_.end()) return &known->second;
  type::Face* outlines = face(font);
  if (outlines == nullptr || !outlines->has(letter)) return nullptr;
  return &(entries_[key] = is_full_ ? Entry() : place(outlines->picture_of(letter, em.x, em.y)));
}

void GlyphCache::make_room() {
  if (!std::exchange(is_full_, false)) return;
  entries_.clear();
  page_ = {};
  next_ = {};
  shelf_bottom_ = 0;
}

GlyphCache::Entry GlyphCache::place(const type::Face::Picture& picture) {
  if (picture.coverage.empty()) return {};
  const sf::Vector2i size(picture.width, int(picture.coverage.size()) / picture.width);
  // A clear border keeps filtering from reaching a neighbour.
  if (next_.x + size.x + 2 > glyph_page_side) next_ = {0, shelf_bottom_};
  const int bottom = next_.y + size.y + 2;
  is_full_ = bottom > glyph_page_side;
  if (is_full_) return {};
  if (bottom > page_.size().y) {
    Image larger(glyph_page_side, int(std::bit_ceil(unsigned(std::max(bottom, first_glyph_page_height)))));
    larger.paste(page_);
    page_ = std::move(larger);
  }
  const Area area{next_.x + 1, next_.y + 1, size.x, size.y};
  for (int at = 0; at < std::ssize(picture.coverage); ++at) {
    const std::uint8_t ink = picture.coverage[std::size_t(at)];
    page_.at(area.left + at % size.x, area.top + at / size.x) = {ink, ink, ink, ink};
  }
  next_.x += size.x + 2;
  shelf_bottom_ = std::max(shelf_bottom_, bottom);
  ++revision_;
  return {area, {picture.left, picture.top}};
}

}  // namespace troupe::app
