// The shipped bitmap font. Plain values: any thread.
#pragma once

#include <bitset>
#include <filesystem>
#include <map>

#include <troupe/files.hpp>
#include <troupe/utf8.hpp>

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

/// It always has the replacement character, which is drawn for those that it lacks. Throws Error for a bad file.
Font load_font(Files& files, const std::filesystem::path& file);

}  // namespace troupe::app
