#include "replay/shipped_art.hpp"

#include <troupe/files.hpp>

#include "replay/format.hpp"
#include "storage/gzip.hpp"

namespace troupe::detail {
namespace {

using namespace std::string_literals;

std::string four_bytes(std::uint32_t value) {
  return {char(value >> 24), char(value >> 16), char(value >> 8), char(value)};
}

std::string png_chunk(const std::string& type, const std::string& data) {
  return four_bytes(static_cast<std::uint32_t>(data.size())) + type + data + four_bytes(crc_of(type + data));
}

/// One bit a pixel, and all of them the palette's only colour: a half-transparent grey.
std::string grey_png(ImageSize size) {
  const std::string rows(std::size_t{size.height} * (1 + (size.width + 7) / 8), '\0');
  return "\x89PNG\r\n\x1a\n" + png_chunk("IHDR", four_bytes(size.width) + four_bytes(size.height) + "\1\3\0\0\0"s) +
         png_chunk("PLTE", "\x80\x80\x80") + png_chunk("tRNS", "\x80") + png_chunk("IDAT", deflated(rows)) +
         png_chunk("IEND", "");
}

/// One 16-bit sample, at 44,100 a second.
std::string silent_wav() {
  return "RIFF\x26\0\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x44\xac\0\0\x88\x58\1\0\2\0\x10\0"s + "data\2\0\0\0\0\0"s;
}

}  // namespace

bool is_shipped_art(const std::filesystem::path& path, const std::filesystem::path& data_folder) {
  const std::filesystem::path inner = shipped_part(path, data_folder);
  const std::filesystem::path ending = path.extension();
  return !inner.empty() && *inner.begin() == "assets" && (ending == ".png" || ending == ".wav" || ending == ".ogg");
}

ImageSize size_of_art(const std::filesystem::path& path, std::string_view bytes) {
  return path.extension() == ".png" ? measure_png(bytes, {path.generic_string()}) : ImageSize{};
}

std::string art_or_stand_in(const std::filesystem::path& path, ImageSize size) {
  if (Files files; files.is_file(path)) {
    std::string bytes = files.bytes(path);
    const ImageSize installed = size_of_art(path, bytes);
    if (installed.width == size.width && installed.height == size.height) return bytes;
  }
  return path.extension() == ".png" ? grey_png(size) : silent_wav();
}

}  // namespace troupe::detail
