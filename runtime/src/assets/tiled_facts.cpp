// What scripts can read of a map: properties, objects and solid boxes.
#include <numbers>

#include <troupe/trig.hpp>

#include "tiled_parts.hpp"

namespace troupe::detail::tiled {
namespace {

/// A template gives whatever the object does not.
Json with_template(const Json& entry, const Source& source) {
  if (!entry.contains("template")) return entry;
  Json object = source.beside(entry.at("template")).read().at("object");
  Json properties = list_in(object, "properties");
  for (const Json& property : list_in(entry, "properties")) properties.push_back(property);
  object.update(entry);
  object["properties"] = std::move(properties);
  return object;
}

std::string shape_of(const Json& object) {
  for (const char* shape : {"point", "ellipse", "polygon", "polyline"}) {
    if (object.contains(shape)) return shape;
  }
  return object.contains("gid") ? "tile" : "rectangle";
}

}  // namespace

Datum::Table properties_of(const Json& object) {
  Datum::Table properties;
  for (const Json& property : list_in(object, "properties")) {
    Datum value = datum_of(property.value("value", Json()));
    if (const Int* whole = std::get_if<Int>(&value.value); whole != nullptr && property.value("type", "") == "float")
      value = {Number(*whole)};
    if (!value.is_nil()) properties[property.at("name").get<std::string>()] = std::move(value);
  }
  return properties;
}

bool says_solid(const Datum::Table& properties) {
  return std::ranges::any_of(std::array{"solid", "collides"}, [&](const char* key) {
    const auto found = properties.find(key);
    return found != properties.end() && std::holds_alternative<bool>(found->second.value) &&
           std::get<bool>(found->second.value);
  });
}

std::string class_of(const Json& object) { return object.value("class", object.value("type", "")); }

Datum facts_of_object(const Json& entry, const std::string& layer, Vec offset, const Assets::Map& map,
                      const Source& source) {
  const Json object = with_template(entry, source);
  const Vec anchor = offset + Vec{object.value("x", 0.0), object.value("y", 0.0)};
  const Vec size{object.value("width", 0.0), object.value("height", 0.0)};
  const Number angle = object.value("rotation", 0.0) * std::numbers::pi / 180;
  const auto placed = [&](Vec point) {
    return anchor + Vec{trig::cos(angle), trig::sin(angle)} * point.x +
           Vec{-trig::sin(angle), trig::cos(angle)} * point.y;
  };
  Datum::Table properties = properties_of(object);
  std::string its_class = class_of(object);
  // One that is a tile has the tile's class and properties, unless it has its own.
  const auto tile = std::size_t(whole_in(entry, "gid", 0, UINT32_MAX, 0) & 0x0fff'ffff);
  if (const Datum::Table* facts = tile > 0 && tile <= map.tiles.size() ? map.tiles[tile - 1].facts.table() : nullptr) {
    properties.insert(facts->at("properties").table()->begin(), facts->at("properties").table()->end());
    if (its_class.empty()) its_class = std::get<std::string>(facts->at("class").value);
  }
  const std::string shape = shape_of(object);
  Datum::Table points;
  if (shape.starts_with("poly")) {
    for (const Json& point : object.at(shape))
      points[std::ssize(points) + 1] = {placed({point.at("x"), point.at("y")})};
  }
  return Datum::of({{"id", {whole_in(object, "id", 0, INT32_MAX, 0)}},
                    {"name", {object.value("name", "")}},
                    {"class", {its_class}},
                    {"layer", {layer}},
                    {"shape", {shape}},
                    {"at", {placed({size.x / 2, shape == "tile" ? -size.y / 2 : size.y / 2})}},
                    {"size", {size}},
                    {"angle", {angle}},
                    {"points", Datum::of(std::move(points))},
                    {"properties", Datum::of(std::move(properties))}});
}

Datum solid_boxes(const tiles::Map& map) {
  const auto corner_of = [&](Int column, Int row) {
    return map.corner + Vec{Number(column) * map.cell_size.x, Number(row) * map.cell_size.y};
  };
  Datum::Table boxes;
  std::map<std::pair<Int, Int>, Int> open;  // The top row of each box that reaches the last row, by its columns.
  for (Int row = 0; row <= map.rows; ++row) {
    decltype(open) going_on;
    const auto is_solid = [&](Int column) { return map.is_solid_at(corner_of(column, row) + map.cell_size / 2); };
    for (Int column = 0; column < map.columns; ++column) {
      const Int first = column;
      while (is_solid(column)) ++column;
      if (column == first) continue;
      const auto above = open.extract({first, column});
      going_on[{first, column}] = above ? above.mapped() : row;
    }
    for (const auto& [columns, top] : std::exchange(open, std::move(going_on))) {
      const Vec low = corner_of(columns.first, top);
      const Vec high = corner_of(columns.second, row);
      boxes.emplace(std::ssize(boxes) + 1, Datum::of({{"at", {(low + high) / 2}}, {"size", {high - low}}}));
    }
  }
  return Datum::of(std::move(boxes));
}

}  // namespace troupe::detail::tiled
