// A map's tilesets, and the cells that name their tiles.
#include "media_files.hpp"
#include "storage/gzip.hpp"
#include "tiled_parts.hpp"

namespace troupe::detail::tiled {
namespace {

constexpr Int most_tiles = 1 << 18;
constexpr std::size_t most_sheets = 4096;

/// Tiles stand on the bottom left of their cells.
Sheet whole_image(const Source& image, const Json& tileset) {
  const ImageSize size = measure_png(image.files.bytes(image.file), {image.file.generic_string()});
  const Json offset = tileset.value("tileoffset", Json::object());
  return {.image = image.file,
          .frame_width = size.width,
          .frame_height = size.height,
          .origin = {-offset.value("x", 0.0), size.height - offset.value("y", 0.0)}};
}

Sheet cut_into_tiles(Sheet sheet, const Json& tileset) {
  const ImageSize image{sheet.frame_width, sheet.frame_height};
  sheet.frame_width = std::uint32_t(whole_in(tileset, "tilewidth", 1, image.width));
  sheet.frame_height = std::uint32_t(whole_in(tileset, "tileheight", 1, image.height));
  sheet.origin.y -= image.height - sheet.frame_height;
  const auto margin = std::uint32_t(whole_in(tileset, "margin", 0, longest_image_side, 0));
  const auto spacing = std::uint32_t(whole_in(tileset, "spacing", 0, longest_image_side, 0));
  for (std::uint32_t y = margin; y + sheet.frame_height <= image.height; y += sheet.frame_height + spacing) {
    for (std::uint32_t x = margin; x + sheet.frame_width <= image.width; x += sheet.frame_width + spacing) {
      sheet.cuts.push_back({x, y, sheet.frame_width, sheet.frame_height});
    }
    if (sheet.cuts.size() > most_frames) fail("a tileset has at most {} tiles", most_frames);
  }
  if (sheet.cuts.empty()) fail("no tile fits in {}", sheet.image.filename().generic_string());
  sheet.frame_count = std::uint32_t(sheet.cuts.size());
  return sheet;
}

Datum facts_of_tile(Int id, const Json& tileset, const Json& entry) {
  return Datum::of({{"id", {id}},
                    {"tileset", {tileset.value("name", "")}},
                    {"class", {class_of(entry)}},
                    {"properties", Datum::of(properties_of(entry))}});
}

void add_tiles(Assets::Map& map, const Json& tileset, Int first, const Source& source) {
  const auto tile = [&](Int id) -> tiles::Tile& {
    if (first + id >= most_tiles) fail("a map has at most {} tiles to choose from", most_tiles);
    map.tiles.resize(std::max(map.tiles.size(), std::size_t(first + id + 1)));
    return map.tiles[std::size_t(first + id)];
  };
  const auto add_sheet = [&](Sheet sheet, Int first_id) {
    for (std::uint32_t frame = 0; frame < sheet.frame_count; ++frame) {
      tile(first_id + frame) = {.sheet = std::uint32_t(map.sheets.size()),
                                .frame = frame,
                                .facts = facts_of_tile(first_id + frame, tileset, Json::object())};
    }
    map.sheets.push_back(std::move(sheet));
    if (map.sheets.size() > most_sheets) fail("a map has at most {} images", most_sheets);
  };
  if (tileset.contains("image"))
    add_sheet(cut_into_tiles(whole_image(source.beside(tileset.at("image")), tileset), tileset), 0);
  for (const Json& entry : list_in(tileset, "tiles")) {
    const Int id = whole_in(entry, "id", 0, most_tiles);
    if (entry.contains("image")) add_sheet(whole_image(source.beside(entry.at("image")), tileset), id);
    if (tile(id).facts.is_nil()) continue;
    tile(id).facts = facts_of_tile(id, tileset, entry);
    tile(id).solid = says_solid(properties_of(entry)) ||
                     (entry.contains("objectgroup") && !list_in(entry.at("objectgroup"), "objects").empty());
  }
  for (const Json& entry : list_in(tileset, "tiles")) {
    const Int id = whole_in(entry, "id", 0, most_tiles);
    Int elapsed = 0;
    for (const Json& frame : list_in(entry, "animation")) {
      const Int shown = whole_in(frame, "tileid", 0, most_tiles);
      if (tile(shown).facts.is_nil()) fail("the tile {} is animated with {}, which the tileset lacks", id, shown);
      tile(id).shows.push_back(std::uint32_t(first + shown));
      tile(id).ends.push_back(elapsed += std::max<Int>(whole_in(frame, "duration", 0, 3'600'000), 1));
    }
  }
}

std::string from_base64(std::string_view text) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string bytes;
  std::uint32_t bits = 0;
  int count = 0;
  for (const char letter : text) {
    const std::size_t digit = digits.find(letter);
    if (digit == std::string::npos) continue;
    bits = bits << 6 | std::uint32_t(digit);
    if ((count += 6) >= 8) bytes += char(bits >> (count -= 8));
  }
  return bytes;
}

std::vector<std::uint32_t> numbers_in(const Json& data, const std::string& compression, Int count) {
  std::vector<std::uint32_t> numbers;
  if (!data.is_string()) {
    for (const Json& number : data)
      numbers.push_back(std::uint32_t(whole_in(Json{{"tile", number}}, "tile", 0, UINT32_MAX)));
    return numbers;
  }
  if (compression == "zstd") fail("a layer is compressed with Zstandard; in the map's properties, choose CSV or zlib");
  std::string bytes = from_base64(data.get<std::string>());
  if (!compression.empty()) bytes = inflated(bytes, 4 * std::size_t(count));
  numbers.resize(bytes.size() / 4);
  for (std::size_t at = 0; at < 4 * numbers.size(); ++at)
    numbers[at / 4] |= std::uint32_t(std::uint8_t(bytes[at])) << at % 4 * 8;
  return numbers;
}

}  // namespace

void add_tileset(Assets::Map& map, const Json& entry, const Source& source) {
  const Int first = whole_in(entry, "firstgid", 1, most_tiles) - 1;
  if (!entry.contains("source")) return add_tiles(map, entry, first, source);
  const Source own = source.beside(entry.at("source"));
  blaming(own.file, [&] { add_tiles(map, own.read(), first, own); });
}

std::vector<tiles::Cell> cells_in(const Json& data, const std::string& compression, Int count, const tiles::Map& map) {
  std::vector<tiles::Cell> cells;
  for (const std::uint32_t number : numbers_in(data, compression, count)) {
    const std::uint32_t tile = number & 0x0fff'ffff;
    if (tile > map.tiles.size() || (tile > 0 && map.tiles[tile - 1].facts.is_nil()))
      fail("a layer has the tile {}, which no tileset has", tile);
    cells.push_back({tile, (number >> 31 & 1) != 0, (number >> 30 & 1) != 0, (number >> 29 & 1) != 0});
  }
  if (std::ssize(cells) != count) fail("a layer has {} cells, where its size needs {}", cells.size(), count);
  return cells;
}

}  // namespace troupe::detail::tiled
