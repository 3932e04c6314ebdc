#include "tmx.hpp"

#include <pugixml.hpp>

#include <charconv>
#include <set>

#include "foreign_json.hpp"

namespace troupe::detail {
namespace {

using nlohmann::json;

json number_from(std::string_view text) {
  const auto is_all_of_it = [&](auto& number) {
    return std::from_chars(text.begin(), text.end(), number).ptr == text.end();
  };
  if (Int whole = 0; !text.empty() && is_all_of_it(whole)) return whole;
  if (Number number = 0; !text.empty() && is_all_of_it(number) && std::isfinite(number)) return number;
  return text;
}

/// Numbers, between any commas and spaces.
json numbers_from(std::string_view text) {
  json numbers = json::array();
  for (std::size_t at = 0; (at = text.find_first_not_of(", \t\r\n", at)) != std::string::npos;) {
    const std::string_view word = text.substr(at, text.find_first_of(", \t\r\n", at) - at);
    numbers.push_back(number_from(word));
    at += word.size();
  }
  return numbers;
}

json attributes_of(const pugi::xml_node& node) {
  static const std::set<std::string_view> texts{"name", "type", "class", "source", "template"};
  json object = json::object();
  for (const pugi::xml_attribute& attribute : node.attributes()) {
    const std::string_view key = attribute.name();
    object[attribute.name()] = texts.contains(key) ? json(attribute.value())
                               : key == "visible"  ? json(attribute.as_bool())
                                                   : number_from(attribute.value());
  }
  return object;
}

json property_from(const pugi::xml_node& node) {
  const std::string_view type = node.attribute("type").value();
  const pugi::xml_attribute value = node.attribute("value");
  json property = attributes_of(node);
  if (type == "bool") {
    property["value"] = value.as_bool();
  } else if (type == "class") {
    for (const pugi::xml_node& member : node.child("properties"))
      property["value"][member.attribute("name").value()] = attributes_of(member)["value"];
  } else if (type != "int" && type != "float" && type != "object") {
    property["value"] = value.empty() ? node.child_value() : value.value();
  }
  return property;
}

json cells_from(const pugi::xml_node& holder, std::string_view encoding) {
  if (encoding == "csv") return numbers_from(holder.child_value());
  if (!encoding.empty()) return holder.child_value();
  json cells = json::array();
  for (const pugi::xml_node& tile : holder.children("tile")) cells.push_back(tile.attribute("gid").as_uint());
  return cells;
}

void add_data(json& layer, const pugi::xml_node& data) {
  const std::string_view encoding = data.attribute("encoding").value();
  layer["compression"] = data.attribute("compression").value();
  for (const pugi::xml_node& chunk : data.children("chunk")) {
    layer["chunks"].emplace_back(attributes_of(chunk))["data"] = cells_from(chunk, encoding);
  }
  const bool is_empty_and_infinite = data.first_child().empty();
  if (!layer.contains("chunks") && !is_empty_and_infinite) layer["data"] = cells_from(data, encoding);
}

json points_from(std::string_view text) {
  const json numbers = numbers_from(text);
  json points = json::array();
  for (std::size_t at = 0; at + 1 < numbers.size(); at += 2)
    points.push_back({{"x", numbers[at]}, {"y", numbers[at + 1]}});
  return points;
}

json element_from(const pugi::xml_node& node, int depth) {
  if (depth > deepest_foreign_json) fail("this is nested too deeply; the limit is {}", deepest_foreign_json);
  json object = attributes_of(node);
  const std::string_view own = node.name();
  for (const pugi::xml_node& child : node.children()) {
    const std::string name = child.name();
    if (name == "properties") {
      for (const pugi::xml_node& property : child.children("property")) object[name].push_back(property_from(property));
    } else if (name == "data") {
      add_data(object, child);
    } else if (name == "image") {
      object[name] = child.attribute("source").value();
    } else if (name == "animation") {
      for (const pugi::xml_node& frame : child.children("frame")) object[name].push_back(attributes_of(frame));
    } else if (name == "polygon" || name == "polyline") {
      object[name] = points_from(child.attribute("points").value());
    } else if (name == "ellipse" || name == "point") {
      object[name] = true;
    } else if (own == "tile" || own == "template" || name == "tileoffset") {
      object[name] = element_from(child, depth + 1);
    } else if (name == "layer" || name == "objectgroup" || name == "group" || name == "imagelayer") {
      object["layers"].emplace_back(element_from(child, depth + 1))["type"] = name == "layer" ? "tilelayer" : name;
    } else if (name == "tileset" || name == "tile" || name == "object") {
      object[name + 's'].push_back(element_from(child, depth + 1));
    }
  }
  return object;
}

}  // namespace

json json_from_tmx(const std::string& text, const std::string& file) {
  pugi::xml_document document;
  if (const auto parsed = document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
      !parsed) {
    const auto before = std::string_view(text).substr(0, std::size_t(parsed.offset));
    fail_at({file, 1 + int(std::ranges::count(before, '\n'))}, "this XML is damaged: {}", parsed.description());
  }
  return element_from(document.document_element(), 0);
}

}  // namespace troupe::detail
