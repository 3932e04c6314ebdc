// A layer of a map.
#include "render/brushwork.hpp"

namespace troupe::app {
namespace {

const tiles::Tile& shown_at(Tick tick, const tiles::Tile& tile, const tiles::Map& map) {
  if (tile.shows.empty()) return tile;
  const auto frame = std::ranges::upper_bound(tile.ends, tick * 1000 / ticks_per_second % tile.ends.back());
  return map.tiles[tile.shows[std::size_t(frame - tile.ends.begin())]];
}

/// By how much a tile can stick out of its cell.
Number overhang_of(const Assets::Map& map) {
  Number overhang = 0;
  for (const Sheet& sheet : map.sheets) {
    const Number side = std::max(sheet.frame_width, sheet.frame_height);
    const Number shift = std::max(std::abs(sheet.origin.x), std::abs(sheet.origin.y - sheet.frame_height));
    overhang = std::max(overhang, side + shift - std::min(map.cell_size.x, map.cell_size.y));
  }
  return overhang;
}

/// The first that touches the span, and the one beyond the last.
std::pair<Int, Int> cells_across(Number from, Number to, Number cell, Int count) {
  const auto index = [&](Number place) { return place > 0 ? Int(std::min(place, Number(count))) : 0; };
  return {index(std::floor(from / cell)), index(std::ceil(to / cell))};
}

}  // namespace

void paint_map(const Stage& stage, const Figure& figure, Vec at, const Projection& projection, Tick tick) {
  const Assets::Map& map = stage.atlas.assets().maps[figure.sheet];
  const tiles::Layer& layer = map.layers[figure.frame];
  const Number scale = projection.scale * figure.size.x;
  const Projection from_map{projection.origin + at * projection.scale + (map.corner + layer.offset) * scale, scale};
  const Vec overhang = Vec{1, 1} * overhang_of(map);
  const Vec low = (Vec{stage.viewport.corner.x, stage.viewport.corner.y} - from_map.origin) / scale - overhang;
  const Vec high = low + Vec{stage.viewport.size.x, stage.viewport.size.y} / scale + overhang * 2;
  const auto [left, right] = cells_across(low.x, high.x, map.cell_size.x, map.columns);
  const auto [top, bottom] = cells_across(low.y, high.y, map.cell_size.y, map.rows);
  const sf::Color color = premultiplied(figure.color, figure.opacity * float(layer.opacity));
  for (Int row = top; row < bottom; ++row) {
    for (Int column = left; column < right; ++column) {
      const tiles::Cell cell = layer.cells[std::size_t(row * map.columns + column)];
      if (cell.tile == 0) continue;
      const tiles::Tile& tile = shown_at(tick, map.tiles[cell.tile - 1], map);
      const Atlas::Sprite& sprite = stage.atlas.sprite_of_map(figure.sheet, tile.sheet);
      const Region& region = sprite.frames[tile.frame].region;
      const Vec size = cell.transposed ? Vec{region.size.y, region.size.x} : Vec{region.size.x, region.size.y};
      const Vec corner = Vec{Number(column) * map.cell_size.x, Number(row + 1) * map.cell_size.y} - sprite.origin +
                         Vec{0, region.size.y - size.y};
      sf::Vector2f first = from_map.pixel_of(corner);
      sf::Vector2f opposite = from_map.pixel_of(corner + size);
      if (cell.flip_x) std::swap(first.x, opposite.x);
      if (cell.flip_y) std::swap(first.y, opposite.y);
      Corners corners = corners_between(first, opposite);
      if (cell.transposed) std::swap(corners[1], corners[3]);
      stage.add(region, corners, color);
    }
  }
}

}  // namespace troupe::app
