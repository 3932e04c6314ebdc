// The shipped bitmap font, and the UTF-8 that is set in it. Plain values: any thread.
#pragma once

#include <bitset>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>

#include <troupe/files.hpp>

namespace troupe::app {

/// One character's ink, in a cell of fixed size.
struct Glyph {
  static constexpr int width = 6;
  static constexpr int height = 9;

  /// False outside the cell.
  bool inked(int x, int y) const { return x >= 0 && x < width && y >= 0 && y < height && ink[y * width + x]; }

  std::bitset<std::size_t{width} * height> ink;
};

using Font = std::map<char32_t, Glyph>;

/// Drawn for bad UTF-8, and for characters that the font lacks.
inline constexpr char32_t replacement_character = 0xfffd;

/// Throws Error for a bad file.
Font load_font(Files& files, const std::filesystem::path& file);

std::u32string decode_utf8(std::string_view text);

}  // namespace troupe::app
