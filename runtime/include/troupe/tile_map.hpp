// A map of tiles, as Tiled makes them. Lengths are in its pixels. Constant once loaded: any thread.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <troupe/detail/datum.hpp>

namespace troupe::tiles {

/// One place of one layer.
struct Cell {
  std::uint32_t tile : 29 = 0;  ///< One more than an index into Map::tiles, or 0 if it is empty.
  bool flip_x : 1 = false;
  bool flip_y : 1 = false;
  bool transposed : 1 = false;  ///< Its x and y change places, before it is flipped.
};

/// One picture of a tileset.
struct Tile {
  std::uint32_t sheet = 0;  ///< Of the map's own.
  std::uint32_t frame = 0;
  bool solid = false;
  /// If it is animated, the tiles that it shows in turn, and when each ends, in milliseconds.
  std::vector<std::uint32_t> shows;
  std::vector<Int> ends;
  detail::Datum facts;
};

/// One layer of tiles, with its groups folded in.
struct Layer {
  std::string name;
  std::vector<Cell> cells;  ///< Row by row.
  Vec offset;
  Number opacity = 1;
  bool visible = true;
  bool solid = false;
};

/// All its layers are of one size.
struct Map {
  /// Throws Error, naming the nearest match, if there is none.
  const Layer& layer(std::string_view layer_name) const;
  /// The tile whose cell holds the point, or null.
  const Tile* tile_at(const Layer& in, Vec point) const;
  bool is_solid_at(Vec point) const;

  std::string name;
  Int columns = 0;
  Int rows = 0;
  Vec cell_size;
  Vec corner;  ///< Of the first cell. Only in an infinite map is it not the origin.
  std::vector<Tile> tiles;
  std::vector<Layer> layers;  ///< Back to front.
  detail::Datum facts;        ///< What scripts can read: its size, properties, objects and solid boxes.
};

}  // namespace troupe::tiles
