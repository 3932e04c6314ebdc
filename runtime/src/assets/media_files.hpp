// Looks at image and sound files just far enough to size them and to refuse what is plainly broken. Any thread.
#pragma once

#include <cstdint>
#include <string_view>

#include <troupe/error.hpp>

namespace troupe::detail {

inline constexpr std::uint32_t longest_image_side = 4096;
inline constexpr std::uint32_t most_frames = 65'536;

struct ImageSize {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
};

/// Throws Error at `file` unless the bytes are a whole PNG of a size that every graphics card takes.
ImageSize measure_png(std::string_view bytes, const Location& file);

/// Throws Error at `file` unless the bytes begin as a sound's do.
void check_sound(std::string_view bytes, const Location& file);

}  // namespace troupe::detail
