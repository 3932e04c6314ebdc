// The pictures of letters that come from outlines, made as they are first drawn, at the size at which they are. Use it
// from one thread at a time.
#pragma once

#include <map>

#include <troupe/files.hpp>
#include <troupe/typesetting.hpp>

#include "image/image.hpp"

namespace troupe::app {

/// The font for letters that others lack: the one shipped in the data folder, or else the system's.
std::filesystem::path find_fallback_font(const std::filesystem::path& data_folder);
inline constexpr const char* shipped_fallback_font = "fallback.otf";

class GlyphCache {
 public:
  /// Larger letters are stretched.
  static constexpr int largest_em = 256;

  struct Entry {
    Area area;            ///< Of the page. It is empty for a blank.
    sf::Vector2i corner;  ///< From the pen.
  };

  GlyphCache(Files& files, const Assets& assets, const std::filesystem::path& data_folder = {});

  /// `font` is one more than an index into Assets::fonts, or 0 for the fallback font. Null if that lacks the letter.
  const Entry* find(std::uint32_t font, char32_t letter, sf::Vector2i em);
  /// Between pictures. Letters that did not fit into the last will fit into the next.
  void make_room();

  /// White, premultiplied by alpha.
  const Image& page() const { return page_; }
  /// It changes whenever the page does.
  Int revision() const { return revision_; }

 private:
  type::Face* face(std::uint32_t font);
  Entry place(const type::Face::Picture& picture);

  std::vector<type::Face> faces_;
  std::optional<type::Face> fallback_;
  bool has_sought_fallback_ = false;
  std::map<std::tuple<std::uint32_t, char32_t, int, int>, Entry> entries_;
  std::filesystem::path fallback_file_;
  Image page_;
  sf::Vector2i next_;
  int shelf_bottom_ = 0;
  bool is_full_ = false;
  Int revision_ = 0;
};

}  // namespace troupe::app
