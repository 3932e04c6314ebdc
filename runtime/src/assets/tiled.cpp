#include "tiled.hpp"

#include "media_files.hpp"
#include "tiled_parts.hpp"
#include "tmx.hpp"

namespace troupe {
namespace detail::tiled {

Json Source::read() const {
  const std::string text = files.text(file);
  const bool is_xml = text.find('<') < text.find('{');
  return is_xml ? json_from_tmx(text, file.generic_string())
                : parse_json(text, file.generic_string(), deepest_foreign_json);
}

Source Source::beside(const std::string& name) const {
  const std::filesystem::path other = (file.parent_path() / name).lexically_normal();
  if (!files.is_within(other, folder)) fail_at({file.generic_string()}, "'{}' lies outside the folder of assets", name);
  if (!files.is_file(other)) fail_at({file.generic_string()}, "'{}' is missing", name);
  return {files, other, folder};
}

const Json& list_in(const Json& object, const char* key) {
  static const Json none = Json::array();
  return object.contains(key) ? object.at(key) : none;
}

namespace {

class MapReader {
 public:
  MapReader(Assets::Map& map, const Source& source) : map_(map), source_(source) {}

  void read(const Json& document) {
    if (const std::string way = document.value("orientation", "orthogonal"); way != "orthogonal") {
      fail("this map is {}, and only orthogonal ones can be drawn", way);
    }
    map_.cell_size = {Number(whole_in(document, "tilewidth", 1, longest_image_side)),
                      Number(whole_in(document, "tileheight", 1, longest_image_side))};
    for (const Json& tileset : list_in(document, "tilesets")) add_tileset(map_, tileset, source_);
    add_layers(document, {});
    fill_layers(whole_in(document, "width", 0, furthest_cell), whole_in(document, "height", 0, furthest_cell));
    const Vec size{Number(map_.columns) * map_.cell_size.x, Number(map_.rows) * map_.cell_size.y};
    map_.facts = Datum::of({{"size", {size}},
                            {"corner", {map_.corner}},
                            {"tile_size", {map_.cell_size}},
                            {"properties", Datum::of(properties_of(document))},
                            {"objects", Datum::of(std::move(objects_))},
                            {"solids", solid_boxes(map_)}});
  }

 private:
  /// A finite layer is one chunk.
  struct Chunk {
    std::size_t layer;
    Int x, y, width, height;
    std::vector<tiles::Cell> cells;
  };

  void add_layers(const Json& holder, const tiles::Layer& group) {
    for (const Json& entry : list_in(holder, "layers")) {
      tiles::Layer layer{.name = entry.value("name", ""),
                         .offset = group.offset + Vec{entry.value("offsetx", 0.0), entry.value("offsety", 0.0)},
                         .opacity = group.opacity * std::clamp(entry.value("opacity", 1.0), 0.0, 1.0),
                         .visible = group.visible && entry.value("visible", true),
                         .solid = group.solid || says_solid(properties_of(entry))};
      add_layers(entry, layer);
      for (const Json& object : list_in(entry, "objects")) {
        objects_.emplace(std::ssize(objects_) + 1, facts_of_object(object, layer.name, layer.offset, map_, source_));
      }
      if (entry.value("type", "") != "tilelayer") continue;
      if (entry.contains("data")) add_chunk(entry, entry);
      for (const Json& chunk : list_in(entry, "chunks")) add_chunk(chunk, entry);
      map_.layers.push_back(std::move(layer));
    }
  }

  void add_chunk(const Json& entry, const Json& layer) {
    Chunk chunk{map_.layers.size(), whole_in(entry, "x", -furthest_cell, furthest_cell, 0),
                whole_in(entry, "y", -furthest_cell, furthest_cell, 0), whole_in(entry, "width", 0, furthest_cell),
                whole_in(entry, "height", 0, furthest_cell)};
    check_size(cells_read_ += chunk.width * chunk.height);
    chunk.cells = cells_in(entry.at("data"), layer.value("compression", ""), chunk.width * chunk.height, map_);
    chunks_.push_back(std::move(chunk));
  }

  void fill_layers(Int right, Int bottom) {
    Int left = 0;
    Int top = 0;
    for (const Chunk& chunk : chunks_) {
      left = std::min(left, chunk.x);
      top = std::min(top, chunk.y);
      right = std::max(right, chunk.x + chunk.width);
      bottom = std::max(bottom, chunk.y + chunk.height);
    }
    map_.corner = {Number(left) * map_.cell_size.x, Number(top) * map_.cell_size.y};
    map_.columns = right - left;
    map_.rows = bottom - top;
    check_size(map_.columns * map_.rows);
    check_size(map_.columns * map_.rows * std::ssize(map_.layers));
    for (tiles::Layer& layer : map_.layers) layer.cells.resize(std::size_t(map_.columns * map_.rows));
    for (const Chunk& chunk : chunks_) {
      for (Int row = 0; row < chunk.height; ++row) {
        std::copy_n(chunk.cells.begin() + row * chunk.width, chunk.width,
                    map_.layers[chunk.layer].cells.begin() + (chunk.y - top + row) * map_.columns + chunk.x - left);
      }
    }
  }

  static void check_size(Int cells) {
    if (cells > most_cells) fail("a map has at most {} cells in all its layers", most_cells);
  }

  Assets::Map& map_;
  const Source& source_;
  std::vector<Chunk> chunks_;
  Int cells_read_ = 0;
  Datum::Table objects_;
};

}  // namespace
}  // namespace detail::tiled

std::optional<Assets::Map> detail::load_tiled_map(Files& files, std::string name, const std::filesystem::path& file,
                                                  const std::filesystem::path& folder) {
  if (file.extension() == ".json" && files.text(file).find("\"orientation\"") == std::string::npos) return std::nullopt;
  const tiled::Source source{files, file, folder};
  return blaming(file, [&]() -> std::optional<Assets::Map> {
    const tiled::Json document = source.read();
    if (file.extension() == ".json" && !document.contains("layers")) return std::nullopt;
    Assets::Map map;
    map.name = std::move(name);
    tiled::MapReader(map, source).read(document);
    return map;
  });
}

const tiles::Layer& tiles::Map::layer(std::string_view layer_name) const {
  const auto found = std::ranges::find(layers, layer_name, &Layer::name);
  if (found != layers.end()) return *found;
  std::vector<std::string> names(layers.size());
  std::ranges::transform(layers, names.begin(), &Layer::name);
  detail::fail("{}", unknown("tile layer", layer_name, names));
}

const tiles::Tile* tiles::Map::tile_at(const Layer& in, Vec point) const {
  const Number column = std::floor((point.x - corner.x - in.offset.x) / cell_size.x);
  const Number row = std::floor((point.y - corner.y - in.offset.y) / cell_size.y);
  const bool is_inside = column >= 0 && column < Number(columns) && row >= 0 && row < Number(rows);
  const std::uint32_t tile = is_inside ? in.cells[std::size_t(Int(row) * columns + Int(column))].tile : 0;
  return tile == 0 ? nullptr : &tiles[tile - 1];
}

bool tiles::Map::is_solid_at(Vec point) const {
  return std::ranges::any_of(layers, [&](const Layer& each) {
    const Tile* tile = tile_at(each, point);
    return tile != nullptr && (tile->solid || each.solid);
  });
}

}  // namespace troupe
