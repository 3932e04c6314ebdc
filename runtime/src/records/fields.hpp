// Working on fields whose type is known only at run time.
#pragma once

#include <functional>

#include <troupe/detail/kind_declaration.hpp>
#include <troupe/limits.hpp>
#include <troupe/record.hpp>

namespace troupe::detail {

template <class T>
inline constexpr bool is_list = false;
template <class T>
inline constexpr bool is_list<std::vector<T>> = true;

constexpr bool holds_list(FieldType type) { return type >= FieldType::integer_list; }
constexpr FieldType item_type(FieldType list) { return FieldType(int(list) - int(FieldType::integer_list)); }
constexpr FieldType list_type(FieldType item) { return FieldType(int(item) + int(FieldType::integer_list)); }

/// Calls visit(std::type_identity<T>{}) with the C++ type that the field type stands for.
template <std::size_t Index = 0, class Visit>
decltype(auto) with_type(FieldType type, Visit&& visit) {
  if constexpr (Index + 1 < std::variant_size_v<Value>) {
    if (static_cast<std::size_t>(type) != Index) return with_type<Index + 1>(type, std::forward<Visit>(visit));
  }
  return visit(std::type_identity<std::variant_alternative_t<Index, Value>>{});
}

template <class T>
T& member(const Field& field, void* record) {
  return *reinterpret_cast<T*>(static_cast<std::byte*>(record) + field.offset);
}
template <class T>
const T& member(const Field& field, const void* record) {
  return *reinterpret_cast<const T*>(static_cast<const std::byte*>(record) + field.offset);
}

/// Calls visit with the field of this record, as its own type.
template <class Data, class Visit>
decltype(auto) visit_field(const Field& field, Data* record, Visit&& visit) {
  return with_type(field.type, [&]<class T>(std::type_identity<T>) { return visit(member<T>(field, record)); });
}

/// False for a field that older scripts need not know of.
inline bool shows(const Field& field, RecordView record) {
  return !field.added || field.get(record.data) != field.get(record.type->defaults());
}

/// The number as an integer, if it is exactly one.
std::optional<Int> whole(Number number);

/// Throws Error if the record holds NaN, or a string or list that is too long, or if its own check() does.
void check_fields(RecordView record, const Limits& limits);
void check_field(const Field& field, const void* record, const Limits& limits);

/// The bytes that the record's strings and lists hold.
Int bytes_beyond(RecordView record);
inline Int footprint(RecordView record) {
  return Int(record.type->size()) + (record.type->plain() ? 0 : bytes_beyond(record));
}

void lay_over(const Settings& settings, AnyRecord& record);

/// A record of another type, with the values of the fields that the two have in common.
AnyRecord convert(RecordView from, const RecordType& to);

template <class Things, class Name>
std::vector<std::string> names_of(const Things& things, Name name) {
  std::vector<std::string> names;
  names.reserve(things.size());
  for (const auto& thing : things) names.emplace_back(std::invoke(name, thing));
  return names;
}

/// Lays out a record that no C++ struct describes.
class LayoutBuilder {
 public:
  /// Both return the offset of what they add. The sample must outlive build().
  std::size_t add(const Piece& piece);
  std::size_t add(const Value& sample);
  std::shared_ptr<const RecordType> build(std::string name, std::uint32_t id, std::vector<Field> fields) const;

 private:
  std::vector<Piece> pieces_;
  std::size_t size_ = 0;
};

/// The one type of all who declare this name with these fields.
std::shared_ptr<const RecordType> script_record(const std::string& name, const Settings& fields);

/// Every C++ record of the program, by id.
const std::vector<std::unique_ptr<RecordType>>& native_records();

}  // namespace troupe::detail
