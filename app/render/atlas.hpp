// Every frame and glyph of a scene, packed into a few large images so that a whole tick is drawn in one call. It needs
// no display. Constant once built: any thread.
#pragma once

#include <SFML/Graphics/Image.hpp>
#include <SFML/System/Vector2.hpp>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include <troupe/assets.hpp>

#include "render/font.hpp"

namespace troupe::app {

/// Where a picture lies in the atlas, in texels.
struct Region {
  std::uint32_t page = 0;
  sf::Vector2f corner;
  sf::Vector2f size;
};

class Atlas {
 public:
  struct Sprite {
    sf::Vector2f origin;
    std::vector<Region> frames;
  };
  struct Letter {
    Region ink;
    Region rim;  ///< The outline: one texel larger on every side.
  };

  /// Every page is white here, so a shape never ends a batch.
  static inline const sf::Vector2f white_texel{1.5F, 1.5F};

  /// Throws Error for an image that cannot be decoded.
  Atlas(Files& files, const Assets& assets, const Font& font);

  /// Their colours are premultiplied by alpha.
  const std::vector<sf::Image>& pages() const { return pages_; }
  const Sprite& sprite(std::uint32_t sheet) const { return sprites_[sheet]; }
  const Letter& letter(char32_t character) const;

 private:
  std::vector<sf::Image> pages_;
  std::vector<Sprite> sprites_;
  std::unordered_map<char32_t, Letter> letters_;
};

}  // namespace troupe::app
