// The parts of the reader of Tiled's maps. Each throws Error, or a JSON exception, for what is wrong.
#pragma once

#include <troupe/assets.hpp>
#include <troupe/files.hpp>

#include "foreign_json.hpp"

namespace troupe::detail::tiled {

using Json = nlohmann::json;

/// In all the layers of a map together.
inline constexpr Int most_cells = 4 << 20;
inline constexpr Int furthest_cell = 1 << 20;

/// One of a map's files.
struct Source {
  Json read() const;
  /// The file that this one names.
  Source beside(const std::string& name) const;

  Files& files;
  std::filesystem::path file;
  const std::filesystem::path& folder;
};

/// An empty list if it has no such entry.
const Json& list_in(const Json& object, const char* key);
Datum::Table properties_of(const Json& object);
bool says_solid(const Datum::Table& properties);
/// Tiled has called this both "type" and "class".
std::string class_of(const Json& object);

/// Adds the tiles and their sheets.
void add_tileset(Assets::Map& map, const Json& entry, const Source& source);
/// Of a layer or a chunk. `compression` is the layer's.
std::vector<tiles::Cell> cells_in(const Json& data, const std::string& compression, Int count, const tiles::Map& map);
Datum facts_of_object(const Json& entry, const std::string& layer, Vec offset, const Assets::Map& map,
                      const Source& source);
/// The solid cells, joined into few boxes.
Datum solid_boxes(const tiles::Map& map);

}  // namespace troupe::detail::tiled
