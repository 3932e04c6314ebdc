#include "exporting/windows_program.hpp"

namespace troupe::app {
namespace {

// Places and values in the Portable Executable format.
constexpr std::size_t place_of_header_offset = 0x3c;
constexpr std::size_t subsystem_in_header = 0x5c;
constexpr char windowed_subsystem = 2;
constexpr std::size_t bitmap_header_bytes = 40;

std::string little_endian(std::initializer_list<std::size_t> words) {
  std::string bytes;
  for (const std::size_t word : words) bytes += {char(word), char(word >> 8), char(word >> 16), char(word >> 24)};
  return bytes;
}

/// Rows from the bottom up, in blue, green, red and alpha; then a mask of a bit a pixel, which alpha makes needless.
std::string icon_bitmap(const Image& square) {
  const int side = square.size().x;
  std::string bytes;
  for (int y = side - 1; y >= 0; --y) {
    for (int x = 0; x < side; ++x) {
      const sf::Color pixel = square.at(x, y);
      bytes += {char(pixel.b), char(pixel.g), char(pixel.r), char(pixel.a)};
    }
  }
  const int mask_row_bytes = (side + 31) / 32 * 4;
  return bytes + std::string(std::size_t(mask_row_bytes) * std::size_t(side), '\0');
}

}  // namespace

/// Nothing moves: each picture of the icon is found by its header, and overwritten with one of the same size.
std::string as_game_program(std::string program, const Image& icon, const Location& file) {
  const auto overwrite = [&](std::size_t place, std::size_t skip, std::string_view bytes) {
    if (place > program.size() || program.size() - place < skip + bytes.size())
      throw Error("this program is damaged, or is not Troupe's", file);
    bytes.copy(&program[place + skip], bytes.size());
  };
  for (const std::size_t side : {16, 32, 48, 64, 128}) {
    constexpr std::size_t one_plane_of_32_bits = 1 | 32 << 16;
    const std::size_t header =
        program.rfind(little_endian({bitmap_header_bytes, side, 2 * side, one_plane_of_32_bits}));
    overwrite(header, bitmap_header_bytes, icon_bitmap(icon.fitted_to_square(int(side))));
  }
  const std::size_t header = program.find(std::string_view("PE\0\0", 4), place_of_header_offset);
  overwrite(header, subsystem_in_header, {&windowed_subsystem, 1});
  return program;
}

}  // namespace troupe::app
