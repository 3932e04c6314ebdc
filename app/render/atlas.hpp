// Every frame and glyph of a scene, packed into a few large images so that a whole tick is drawn in one call. It needs
// no display. But for its glyph cache, which belongs to whichever thread paints, it is constant once built.
#pragma once

#include <SFML/System/Vector2.hpp>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include <troupe/assets.hpp>

#include "fonts/font.hpp"
#include "fonts/glyph_cache.hpp"

namespace troupe::app {

/// Where a picture lies in the atlas, in texels.
struct Region {
  std::uint32_t page = 0;
  sf::Vector2f corner;
  sf::Vector2f size;
  bool is_beside_white = true;  ///< Its page has the white texel.
};

class Atlas {
 public:
  struct Frame {
    Region region;
    Vec offset;  ///< Of a frame whose clear edges were trimmed away.
  };
  struct Sprite {
    Vec origin;
    std::vector<Frame> frames;
  };
  struct Letter {
    Region ink;
    Region rim;  ///< The outline: one texel larger on every side.
  };

  /// Every shared page is white here, so a shape seldom ends a batch.
  static inline const sf::Vector2f white_texel{1.5F, 1.5F};

  /// Throws Error for an image that cannot be decoded.
  Atlas(Files& files, std::shared_ptr<const Assets> assets, const Font& font,
        const std::filesystem::path& data_folder = {});

  const Assets& assets() const { return *assets_; }
  /// The last page is the glyph cache's. Their colours are premultiplied by alpha.
  const Image& page(std::uint32_t index) const { return index < pages_.size() ? pages_[index] : glyphs_->page(); }
  std::uint32_t glyph_page() const { return std::uint32_t(pages_.size()); }
  GlyphCache& glyphs() const { return *glyphs_; }
  const Sprite& sprite(std::uint32_t sheet) const { return sprites_[sheet]; }
  const Sprite& sprite_of_map(std::uint32_t map, std::uint32_t sheet) const {
    return sprites_[first_of_map_[map] + sheet];
  }
  /// Null if the shipped font lacks it.
  const Letter* letter(char32_t character) const;

 private:
  std::shared_ptr<const Assets> assets_;
  std::unique_ptr<GlyphCache> glyphs_;
  std::vector<std::size_t> first_of_map_;
  std::vector<Image> pages_;
  std::vector<Sprite> sprites_;
  std::unordered_map<char32_t, Letter> letters_;
};

}  // namespace troupe::app
