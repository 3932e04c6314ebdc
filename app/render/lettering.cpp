// Text: from the shipped font or one among the assets, and where that lacks a letter, from the fallback font.
#include "render/brushwork.hpp"

namespace troupe::app {
namespace {

constexpr std::uint32_t outline_color = 0x0b0b14;

// The fallback font's em, in pixels of the shipped font, so that its letters match those beside them.
constexpr Figure::Point narrow_fallback_em{12, 11};
constexpr Figure::Point wide_fallback_em{10, 10};

class Lettering {
 public:
  Lettering(const Stage& stage, const Figure& figure)
      : stage_(stage),
        figure_(figure),
        setter_(stage.atlas.assets(), figure),
        unit_(figure.size.x * stage.viewport.scale) {}

  void add(std::u32string_view text, sf::Vector2f at, bool as_rim, sf::Color color) {
    as_rim_ = as_rim;
    color_ = color;
    const float lean = figure_.align == Figure::Align::left ? 0 : figure_.align == Figure::Align::center ? 0.5F : 1;
    const float height = pixels(setter_.line_height());
    for (std::size_t start = 0; start < text.size(); at.y += height) {
      const std::u32string_view line = text.substr(start, text.find('\n', start) - start);
      start += line.size() + 1;
      Int width = 0;
      for (const char32_t letter : line) width += setter_.advance(letter);
      Int pen = 0;
      for (const char32_t letter : line) {
        const sf::Vector2f corner(at.x - pixels(width) * lean + pixels(pen), at.y);
        const bool is_blank = letter == ' ' || letter == '\t' || letter == U'\u00a0';
        if (!is_blank && stage_.in_sight(corner, 2 * height)) add_letter(letter, corner);
        pen += setter_.advance(letter);
      }
    }
  }

 private:
  float pixels(Int view_pixels) const { return float(view_pixels) * stage_.viewport.scale; }

  void add_letter(char32_t letter, sf::Vector2f corner) const {
    const sf::Vector2f pen = corner + sf::Vector2f(0, pixels(setter_.ascent()));
    if (figure_.sheet > 0) {
      if (!add_outlined(figure_.sheet, letter, pen, {unit_, unit_}) && !add_outlined(0, letter, pen, {unit_, unit_})) {
        add_outlined(0, replacement_character, pen, {unit_, unit_});
      }
      return;
    }
    const Atlas::Letter* shipped = stage_.atlas.letter(letter);
    if (shipped != nullptr) return add_bitmap(*shipped, corner);
    const bool is_wide = type::is_wide(letter);
    const Figure::Point em = is_wide ? wide_fallback_em : narrow_fallback_em;
    if (add_outlined(0, letter, pen + sf::Vector2f(is_wide ? unit_ : 0, 0), sf::Vector2f(em.x, em.y) * unit_)) return;
    add_bitmap(*stage_.atlas.letter(replacement_character), corner);
  }

  void add_bitmap(const Atlas::Letter& letter, sf::Vector2f corner) const {
    const Region& region = as_rim_ ? letter.rim : letter.ink;
    const sf::Vector2f centre = corner + sf::Vector2f(Glyph::width, Glyph::height) * (unit_ / 2);
    const sf::Vector2f half = region.size * (unit_ / 2);
    stage_.add(region, corners_between(snapped(centre - half), snapped(centre + half)), color_);
  }

  /// Returns false if the font lacks it.
  bool add_outlined(std::uint32_t font, char32_t letter, sf::Vector2f pen, sf::Vector2f em) const {
    const float stretch = std::max(std::max(em.x, em.y) / GlyphCache::largest_em, 1.0F);
    const auto whole = [&](float side) { return std::max(int(std::lround(side / stretch)), 1); };
    const GlyphCache::Entry* glyph = stage_.atlas.glyphs().find(font, letter, {whole(em.x), whole(em.y)});
    if (glyph == nullptr) return false;
    if (glyph->area.width == 0) return true;
    const auto [left, top, width, height] = glyph->area;
    const Region region{stage_.atlas.glyph_page(), {float(left), float(top)}, {float(width), float(height)}, false};
    const sf::Vector2f corner = snapped(pen + sf::Vector2f(glyph->corner) * stretch);
    const float rim = std::max(std::round(em.y / 16), 1.0F);
    for (int neighbour = 0; neighbour < 9; ++neighbour) {
      const sf::Vector2f shift = sf::Vector2f(sf::Vector2i(neighbour % 3 - 1, neighbour / 3 - 1)) * rim;
      if (as_rim_ == (shift == sf::Vector2f())) continue;
      stage_.add(region, corners_between(corner + shift, corner + shift + region.size * stretch), color_);
    }
    return true;
  }

  const Stage& stage_;
  const Figure& figure_;
  type::Setter setter_;
  float unit_;  ///< The pixels to a pixel of the shipped font, or to another's em.
  bool as_rim_ = false;
  sf::Color color_;
};

}  // namespace

void paint_text(const Stage& stage, const Figure& figure, sf::Vector2f at, const Brush& brush) {
  const std::u32string text = decode_utf8(figure.text);
  Lettering lettering(stage, figure);
  if (figure.stroke > 0) lettering.add(text, at, true, premultiplied(outline_color, brush.opacity));
  lettering.add(text, at, false, premultiplied(brush.color, brush.opacity));
}

}  // namespace troupe::app
