// The store as JSON. What JSON lacks is marked with a #: the key 3 is "#3", and a vec or an infinity {"#": ...}.
#include <charconv>
#include <cmath>

#include "base/fail.hpp"
#include "data/formats.hpp"
#include "data/json.hpp"

namespace troupe::detail {
namespace {

using Unordered = nlohmann::json;

constexpr std::string_view store_format_name = "troupe store";
constexpr Int store_version = 1;

Unordered encode(const Datum::Table& table);

Unordered encode(Number number) {
  return std::isinf(number) ? Unordered{{"#", number > 0 ? "inf" : "-inf"}} : Unordered(number);
}

struct Encoder {
  Unordered operator()(std::monostate /*nil*/) const { return nullptr; }
  Unordered operator()(Number number) const { return encode(number); }
  Unordered operator()(Vec vec) const { return {{"#", Unordered::array({encode(vec.x), encode(vec.y)})}}; }
  Unordered operator()(const std::shared_ptr<const Datum::Table>& table) const { return encode(*table); }
  Unordered operator()(const auto& scalar) const { return scalar; }
};

Unordered encode(const Datum::Table& table) {
  const bool is_list =
      !table.empty() && table.begin()->first == Datum::Key(1) && table.rbegin()->first == Datum::Key(std::ssize(table));
  Unordered json = is_list ? Unordered::array() : Unordered::object();
  for (const auto& [key, datum] : table) {
    Unordered value = std::visit(Encoder(), datum.value);
    if (is_list) {
      json.push_back(std::move(value));
    } else if (const auto* text = std::get_if<std::string>(&key)) {
      json[text->starts_with('#') ? '#' + *text : *text] = std::move(value);
    } else {
      json[fmt::format("#{}", std::get<Int>(key))] = std::move(value);
    }
  }
  return json;
}

Datum::Key decode_key(const std::string& key) {
  if (!key.starts_with('#')) return key;
  if (key.starts_with("##")) return key.substr(1);
  Int number = 0;
  const auto [end, failure] = std::from_chars(key.data() + 1, key.data() + key.size(), number);
  if (failure != std::errc() || end != key.data() + key.size()) fail("the key '{}' is neither #NUMBER nor ##TEXT", key);
  return number;
}

Number decode_number(const Unordered& json) {
  if (json.is_number()) return json.get<Number>();
  const Unordered mark = json.is_object() ? json.value("#", Unordered()) : Unordered();
  if (mark != "inf" && mark != "-inf") fail("{} is no number", json.dump().substr(0, 80));
  return mark == "inf" ? HUGE_VAL : -HUGE_VAL;
}

Datum decode(const Unordered& json) {
  if (json.is_boolean()) return {json.get<bool>()};
  if (json.is_number_integer()) return {json.get<Int>()};
  if (json.is_string()) return {json.get<std::string>()};
  const auto mark = json.find("#");
  if (mark != json.end() && mark->is_array() && mark->size() == 2) {
    return {Vec{decode_number(mark->front()), decode_number(mark->back())}};
  }
  if (json.is_number() || mark != json.end()) return {decode_number(json)};
  Datum::Table table;
  Int place = 0;
  for (const auto& entry : json.items()) {
    const Datum::Key key = json.is_array() ? Datum::Key(++place) : decode_key(entry.key());
    if (!entry.value().is_null()) table.emplace(key, decode(entry.value()));
  }
  return Datum::of(std::move(table));
}

bool is_store(const Unordered& json) {
  return json.is_object() && json.value("format", Unordered()) == store_format_name &&
         json.value("version", Unordered()).is_number_integer();
}

}  // namespace

Datum::Table read_store(std::string_view text, const std::string& file) {
  if (text.find_first_not_of(" \t\n") == std::string_view::npos) return {};
  const Unordered json = parse_json(text, file, deepest_datum + 6);
  if (!is_store(json)) fail_at({file}, "this is not a Troupe store");
  if (json.at("version") > store_version) fail_at({file}, "a later release of Troupe wrote this store; update Troupe");
  if (!json.value("values", Unordered()).is_object()) fail_at({file}, "this store has no 'values'");
  try {
    const Datum values = decode(json.at("values"));
    return values.table() != nullptr ? *values.table() : Datum::Table();
  } catch (const Error& error) {
    fail_at({file}, "{}", error.problems().front().message);
  }
}

std::string write_store(const Datum::Table& values) {
  return Unordered{{"format", store_format_name}, {"version", store_version}, {"values", encode(values)}}.dump() + '\n';
}

bool is_later_store(std::string_view text) {
  const Unordered json = Unordered::parse(text, nullptr, false);
  return is_store(json) && json.at("version") > store_version;
}

Int bytes_of(const Datum& datum) {
  constexpr Int overhead = 24;
  const auto* text = std::get_if<std::string>(&datum.value);
  Int bytes = overhead + (text != nullptr ? std::ssize(*text) : 0);
  if (datum.table() == nullptr) return bytes;
  for (const auto& [key, inner] : *datum.table()) {
    bytes += bytes_of(inner) + (key.index() == 0 ? 0 : std::ssize(std::get<std::string>(key)));
  }
  return bytes;
}

}  // namespace troupe::detail
