#include "records/fields.hpp"

#include "base/fail.hpp"

namespace troupe {
namespace {

template <class T>
bool holds_nan(const T& value) {
  if constexpr (std::is_same_v<T, Number>) return std::isnan(value);
  if constexpr (std::is_same_v<T, Vec>) return std::isnan(value.x) || std::isnan(value.y);
  if constexpr (detail::is_list<T>) return std::ranges::any_of(value, holds_nan<typename T::value_type>);
  return false;
}

template <class T>
void check_size(const Field& field, const T& value, const Limits& limits) {
  if constexpr (std::is_same_v<T, std::string>) {
    if (std::ssize(value) > limits.string_bytes) {
      detail::fail("'{}' has {} bytes; the limit (string_bytes) is {}", field.name, value.size(), limits.string_bytes);
    }
  } else if constexpr (detail::is_list<T>) {
    if (std::ssize(value) > limits.list_items) {
      detail::fail("'{}' has {} items; the limit (list_items) is {}", field.name, value.size(), limits.list_items);
    }
    for (const auto& item : value) check_size(field, item, limits);
  }
}

template <class T>
std::size_t bytes_in(const T& value) {
  std::size_t bytes = 0;
  if constexpr (std::is_same_v<T, std::string>) bytes = value.size();
  if constexpr (detail::is_list<T>) bytes = value.size() * sizeof(typename T::value_type);
  if constexpr (std::is_same_v<T, std::vector<std::string>>) {
    for (const std::string& item : value) bytes += item.size();
  }
  return bytes;
}

bool has_nan_outside_lists(RecordView record) {
  for (const std::size_t offset : record.type->numbers()) {
    if (std::isnan(*reinterpret_cast<const Number*>(static_cast<const std::byte*>(record.data) + offset))) return true;
  }
  return false;
}

[[gnu::noinline]] void check_each_field(RecordView record, const Limits& limits, bool has_nan) {
  for (const Field& field : record.type->fields()) {
    if (has_nan || field.type == FieldType::string || detail::holds_list(field.type))
      detail::check_field(field, record.data, limits);
  }
}

template <class To, class From>
std::optional<To> exactly(From from) {
  if constexpr (std::is_same_v<To, From>) {
    return from;
  } else if constexpr (std::is_same_v<To, Number> && std::is_same_v<From, Int>) {
    return static_cast<Number>(from);
  } else if constexpr (std::is_same_v<To, Int> && std::is_same_v<From, Number>) {
    return detail::whole(from);
  } else {
    return std::nullopt;
  }
}

template <class List, class From>
std::optional<List> item_by_item(const std::vector<From>& from) {
  List list;
  for (const From item : from) {
    const auto converted = exactly<typename List::value_type>(item);
    if (!converted) return std::nullopt;
    list.push_back(*converted);
  }
  return list;
}

template <class T>
std::optional<T> as_type(Value value) {
  if (auto* same = std::get_if<T>(&value)) return std::move(*same);
  if (const auto* integer = std::get_if<Int>(&value)) return exactly<T>(*integer);
  if (const auto* number = std::get_if<Number>(&value)) return exactly<T>(*number);
  if constexpr (detail::is_list<T>) {
    if (const auto* integers = std::get_if<std::vector<Int>>(&value)) return item_by_item<T>(*integers);
    if (const auto* numbers = std::get_if<std::vector<Number>>(&value)) return item_by_item<T>(*numbers);
  }
  return std::nullopt;
}

}  // namespace

std::string_view describe(FieldType type) {
  constexpr std::array<std::string_view, std::variant_size_v<Value>> descriptions{
      "an integer",     "a number",           "a boolean",         "a string",           "a vec",
      "a ref",          "a list of integers", "a list of numbers", "a list of booleans", "a list of strings",
      "a list of vecs", "a list of refs"};
  return descriptions.at(static_cast<std::size_t>(type));
}

Value Field::get(const void* record) const {
  return detail::visit_field(*this, record, [](const auto& held) { return Value(held); });
}

void Field::set(void* record, Value value) const {
  const FieldType given = field_type_of(value);
  detail::visit_field(*this, record, [&]<class T>(T& held) {
    std::optional<T> converted = as_type<T>(std::move(value));
    if (!converted) detail::fail("'{}' must be {}, not {}", name, describe(type), describe(given));
    if (holds_nan(*converted)) detail::fail("'{}' cannot be NaN", name);
    held = std::move(*converted);
  });
}

namespace detail {

std::optional<Int> whole(Number number) {
  if (!(number >= -0x1p63 && number < 0x1p63) || std::floor(number) != number) return std::nullopt;
  return static_cast<Int>(number);
}

void check_field(const Field& field, const void* record, const Limits& limits) {
  visit_field(field, record, [&](const auto& held) {
    if (holds_nan(held)) fail("'{}' cannot be NaN", field.name);
    check_size(field, held, limits);
  });
}

void check_fields(RecordView record, const Limits& limits) {
  const bool has_nan = has_nan_outside_lists(record);
  if (has_nan || !record.type->plain()) check_each_field(record, limits, has_nan);
  record.type->check(record.data);
}

Int bytes_beyond(RecordView record) {
  std::size_t bytes = 0;
  for (const Field& field : record.type->fields()) {
    bytes += visit_field(field, record.data, [](const auto& value) { return bytes_in(value); });
  }
  return static_cast<Int>(bytes);
}

void lay_over(const Settings& settings, AnyRecord& record) {
  for (const auto& [name, value] : settings) record.set(name, value);
}

AnyRecord convert(RecordView from, const RecordType& to) {
  if (from.type == &to) return from;
  AnyRecord converted(to);
  for (const Field& field : to.fields()) {
    const Field* old = from.type->find(field.name);
    if (old == nullptr) continue;
    visit_field(field, converted.data(), [&]<class T>(T& held) {
      if (auto kept = as_type<T>(old->get(from.data))) held = std::move(*kept);
    });
  }
  return converted;
}

}  // namespace detail
}  // namespace troupe
