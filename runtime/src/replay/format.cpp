#include "replay/format.hpp"

#include <charconv>

#include <troupe/utf8.hpp>

#include "base/fail.hpp"
#include "population/ids.hpp"
#include "records/fields.hpp"
#include "storage/gzip.hpp"

namespace troupe::detail {
namespace {

constexpr Number infinity = std::numeric_limits<Number>::infinity();

Json encode_number(Number value) { return std::isinf(value) ? Json(value > 0 ? "inf" : "-inf") : Json(value); }

template <class T>
Json encode(const T& value, const FieldStyle& style) {
  if constexpr (is_list<T>) {
    Json items = Json::array();
    for (const typename T::value_type& item : value) items.push_back(encode(item, style));
    return items;
  } else if constexpr (std::is_same_v<T, Number>) {
    return encode_number(value);
  } else if constexpr (std::is_same_v<T, std::string>) {
    return style.text(value);
  } else if constexpr (std::is_same_v<T, Vec>) {
    return Json::array({encode_number(value.x), encode_number(value.y)});
  } else if constexpr (std::is_same_v<T, Ref>) {
    return value ? style.ref(value) : Json();
  } else {
    return value;
  }
}

Number decode_number(const Json& json) {
  return json == "inf" ? infinity : json == "-inf" ? -infinity : json.get<Number>();
}

Ref decode_ref(const Json& json) {
  const Json& parts = json.at("ref");
  return RefCodec::make(decode_integer(parts.at(0), 0, forever), Origin(decode_integer(parts.at(1), 1, 3)),
                        decode_integer(parts.at(2), 0, last_birth),
                        decode_integer(parts.at(3), 0, (1 << call_bits) - 1), 0);
}

template <class T>
T decode(const Json& json, const PlaceRef& place) {
  if constexpr (is_list<T>) {
    T list;
    for (const Json& item : json.get_ref<const Json::array_t&>()) {
      list.push_back(decode<typename T::value_type>(item, place));
    }
    return list;
  } else if constexpr (std::is_same_v<T, Int>) {
    return decode_integer(json, std::numeric_limits<Int>::min(), std::numeric_limits<Int>::max());
  } else if constexpr (std::is_same_v<T, Number>) {
    return decode_number(json);
  } else if constexpr (std::is_same_v<T, std::string>) {
    return decode_bytes(json);
  } else if constexpr (std::is_same_v<T, Vec>) {
    return {decode_number(json.at(0)), decode_number(json.at(1))};
  } else if constexpr (std::is_same_v<T, Ref>) {
    return json.is_null() ? Ref() : place(decode_ref(json));
  } else {
    return json.get<bool>();
  }
}

}  // namespace

void Checker::add_input(const Json& entry) { crc_ = crc_of(entry.dump(), crc_); }
void Checker::after_tick(World& world) { crc_ = crc_of(world.output().printed, crc_); }

std::string Checker::check(const World& world, std::uint64_t hash) const {
  return hash_text(hash + std::uint64_t(world.totals().messages) + crc_).substr(16 - check_digits);
}

std::string hash_text(std::uint64_t hash) { return fmt::format("{:016x}", hash); }

Json encode_bytes(std::string_view bytes) {
  if (is_utf8(bytes)) return bytes;
  constexpr std::string_view digits = "0123456789abcdef";
  std::string hex;
  hex.reserve(2 * bytes.size());
  for (const unsigned char byte : bytes) hex += {digits[byte >> 4], digits[byte & 0xf]};
  return {{"hex", std::move(hex)}};
}

std::string decode_bytes(const Json& json) {
  if (!json.is_object()) return json.get<std::string>();
  const auto& hex = json.at("hex").get_ref<const std::string&>();
  std::string bytes;
  for (std::size_t at = 0; at < hex.size(); at += 2) {
    const char* end = hex.data() + at + 2;
    unsigned char byte = 0;
    if (std::from_chars(hex.data() + at, end, byte, 16).ptr != end) fail("'hex' must be pairs of hexadecimal digits");
    bytes += static_cast<char>(byte);
  }
  return bytes;
}

std::filesystem::path shipped_part(const std::filesystem::path& path, const std::filesystem::path& data_folder) {
  if (data_folder.empty()) return {};
  const std::filesystem::path inner = path.lexically_normal().lexically_relative(data_folder.lexically_normal());
  return inner.empty() || *inner.begin() == ".." || inner == "." ? std::filesystem::path() : inner;
}

Json encode_path(const std::filesystem::path& path, const std::filesystem::path& data_folder) {
  const std::filesystem::path shipped = shipped_part(path, data_folder);
  return shipped.empty() ? encode_bytes(path.generic_string())
                         : Json{{"shipped", encode_bytes(shipped.generic_string())}};
}

std::filesystem::path decode_path(const Json& json, const std::filesystem::path& data_folder) {
  const bool shipped = json.contains("shipped");
  const std::string text = decode_bytes(shipped ? json.at("shipped") : json);
  constexpr std::size_t longest_path = 4096;
  if (text.size() > longest_path || text.find('\0') != std::string::npos) fail("no file can have this path");
  if (!shipped) return text;
  std::filesystem::path path = (data_folder / text).lexically_normal();
  if (shipped_part(path, data_folder).empty()) fail("'{}' leads out of the shipped files", text);
  return path;
}

Int decode_integer(const Json& json, Int low, Int high) {
  const bool fits = json.is_number_unsigned() ? json.get<std::uint64_t>() <= std::uint64_t(forever) : true;
  if (!json.is_number_integer() || !fits || json.get<Int>() < low || json.get<Int>() > high) {
    fail("expected a whole number from {} to {}", low, high);
  }
  return json.get<Int>();
}

Ref without_slot(Ref ref) {
  return RefCodec::make(RefCodec::tick(ref), RefCodec::origin(ref), RefCodec::parent(ref), RefCodec::number(ref), 0);
}

Json encode_ref(Ref ref) {
  return {{"ref", {RefCodec::tick(ref), int(RefCodec::origin(ref)), RefCodec::parent(ref), RefCodec::number(ref)}}};
}

Json encode_fields(RecordView record, const FieldStyle& style) {
  Json fields = Json::object();
  for (const Field& field : record.type->fields()) {
    fields[field.name] = visit_field(field, record.data, [&](const auto& value) { return encode(value, style); });
  }
  return fields;
}

void decode_fields(const Json& json, const RecordType& type, void* record, const PlaceRef& place) {
  for (const auto& entry : json.get_ref<const Json::object_t&>()) {
    visit_field(type.field(entry.first), record, [&]<class T>(T& value) { value = decode<T>(entry.second, place); });
  }
}

std::vector<Ref> refs_among(const Json& fields) {
  std::vector<Ref> refs;
  for (const Json& value : fields) {
    if (value.contains("ref")) refs.push_back(decode_ref(value));
    if (!value.is_array()) continue;
    for (const Json& item : value) {
      if (item.contains("ref")) refs.push_back(decode_ref(item));
    }
  }
  return refs;
}

}  // namespace troupe::detail
