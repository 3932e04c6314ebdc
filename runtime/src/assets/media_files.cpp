#include "media_files.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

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
  const bool mp3 = bytes.starts_with("ID3") || bytes.starts_with('\xff');
  const auto begins_with = [&](std::string_view mark) { return bytes.starts_with(mark); };
  if (wav || mp3 || std::ranges::any_of(std::array{"OggS", "fLaC", "RF64"}, begins_with)) return;
  throw Error("this is not a WAV, FLAC, Ogg or MP3 sound", file);
}

}  // namespace troupe::detail
