#include "media_files.hpp"

#include <fmt/core.h>

namespace troupe::detail {
namespace {

constexpr std::string_view png_signature = "\x89PNG\r\n\x1a\n";
constexpr std::size_t chunk_overhead = 12;  // Length, type and checksum.

std::uint32_t big_endian(std::string_view bytes) {
  std::uint32_t value = 0;
  for (const char byte : bytes.substr(0, 4)) value = value << 8 | static_cast<std::uint8_t>(byte);
  return value;
}

bool reaches_last_chunk(std::string_view chunks) {
  while (chunks.size() >= chunk_overhead) {
    if (chunks.substr(4, 4) == "IEND") return true;
    const std::size_t length = big_endian(chunks);
    if (length > chunks.size() - chunk_overhead) break;
    chunks.remove_prefix(length + chunk_overhead);
  }
  return false;
}

/// SFML divides by zero if a WAV's samples come before their format. This walks the chunks just as it does.
bool format_comes_first(std::string_view chunks) {
  constexpr std::size_t header = 8;
  while (chunks.size() >= header && !chunks.starts_with("fmt ")) {
    if (chunks.starts_with("data")) return false;
    const std::size_t length = big_endian(std::string{chunks[7], chunks[6], chunks[5], chunks[4]});
    chunks.remove_prefix(std::min(header + length, chunks.size()));
  }
  return true;
}

}  // namespace

ImageSize measure_png(std::string_view bytes, const Location& file) {
  if (!bytes.starts_with(png_signature)) throw Error("this is not a PNG image; export it as PNG", file);
  const std::string_view chunks = bytes.substr(png_signature.size());
  if (!reaches_last_chunk(chunks) || chunks.substr(4, 4) != "IHDR") {
    throw Error("this PNG image is damaged or cut short", file);
  }
  const ImageSize size{big_endian(chunks.substr(8)), big_endian(chunks.substr(12))};
  if (size.width == 0 || size.height == 0 || size.width > longest_image_side || size.height > longest_image_side) {
    throw Error(fmt::format("this image is {} by {} pixels; each side must be from 1 to {}", size.width, size.height,
                            longest_image_side),
                file);
  }
  return size;
}

void check_sound(std::string_view bytes, const Location& file) {
  const bool wav = bytes.starts_with("RIFF") && bytes.size() >= 12 && bytes.substr(8, 4) == "WAVE";
  if (!wav && !bytes.starts_with("OggS")) throw Error("this is not a WAV or Ogg sound", file);
  if (wav && !format_comes_first(bytes.substr(12)))
    throw Error("this WAV is damaged: it has samples before their format", file);
}

}  // namespace troupe::detail
