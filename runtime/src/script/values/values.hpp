// Troupe's values as Lua sees them: refs, vecs, records and lists.
#pragma once

#include "records/fields.hpp"
#include "script/vm/vm.hpp"

namespace troupe::detail::script {

// values.cpp
void push_value(lua_State* lua, Vec vec);
/// An empty ref is nil.
void push_value(lua_State* lua, Ref ref);
inline void push_value(lua_State* lua, Int integer) { lua_pushinteger(lua, integer); }
inline void push_value(lua_State* lua, Number number) { lua_pushnumber(lua, number); }
inline void push_value(lua_State* lua, bool boolean) { lua_pushboolean(lua, boolean ? 1 : 0); }
inline void push_value(lua_State* lua, const std::string& text) { push_text(lua, text); }
void push_refs(lua_State* lua, const std::vector<Ref>& refs);
void open_values(lua_State* lua);

// conversion.cpp. Each throws Error, saying what `name` must be, for a value of the wrong type.
template <class T>
T read_value(lua_State* lua, int index, std::string_view name);
/// The same for a string or a list, which is also held to the limits.
template <class T>
T read_limited(lua_State* lua, int index, const Field& field) {
  T given = read_value<T>(lua, index, field.name);
  check_field({field.name, field.type, 0}, &given, Vm::of(lua).my_turn().store.limits());
  return given;
}
/// None unless the value is a `position`, which will do wherever a vec will.
std::optional<Vec> position_at(lua_State* lua, int index);
/// A string argument, borrowed.
std::string_view read_text(lua_State* lua, int index, std::string_view name);
Address read_address(lua_State* lua, int index);
/// A declaration's default, which gives its own type.
Value read_default(lua_State* lua, int index, std::string_view name);
void read_field(lua_State* lua, int index, const Field& field, void* record);
/// Of the fields whose values lie from `first` on. A nil leaves its field as it is.
void read_listed_fields(lua_State* lua, int first, const std::vector<const Field*>& fields, AnyRecord& record);
/// Lays a table of fields, a record of the same type, or nil over the record.
void read_fields(lua_State* lua, int index, AnyRecord& record);
/// Calls visit(key) for each entry, in the order of the keys. The value is on top of the stack, and the key below.
void each_named_entry(lua_State* lua, int table, std::string_view name,
                      const std::function<void(std::string_view)>& visit);

// records.cpp. An `owner` is the index of a record or of `self`.
RecordProxy& push_copy(lua_State* lua, RecordView record, RecordProxy::Place place);
/// Another object's component, or nil.
void push_published(lua_State* lua, Ref object, const RecordType& type);
/// Nil if the object has no such component.
void push_my_component(lua_State* lua, const RecordType& type);
/// What the owner holds, as C++ has it.
AnyRecord record_at(lua_State* lua, int owner);
/// Null if the owner is a copy. To edit a copy marks it so, or throws Error if it is read-only.
const void* live_data(lua_State* lua, int owner);
void* edit_live_data(lua_State* lua, int owner);
void assign_field(lua_State* lua, int owner, const Field& field, int value);
void open_records(lua_State* lua);

/// Any field but a list.
inline void push_scalar(lua_State* lua, const Field& field, const void* record) {
  switch (field.type) {
    case FieldType::integer: return push_value(lua, member<Int>(field, record));
    case FieldType::number: return push_value(lua, member<Number>(field, record));
    case FieldType::boolean: return push_value(lua, member<bool>(field, record));
    case FieldType::string: return push_value(lua, member<std::string>(field, record));
    case FieldType::vec: return push_value(lua, member<Vec>(field, record));
    default: return push_value(lua, member<Ref>(field, record));
  }
}

/// Checks the value, and only then asks place() for the record to put it in. Not for a list.
template <class Place>
void assign_scalar(lua_State* lua, const Field& field, int value, Place place) {
  const auto assign = [&]<class T>(T given) { member<T>(field, place()) = std::move(given); };
  switch (field.type) {
    case FieldType::integer: return assign(read_value<Int>(lua, value, field.name));
    case FieldType::number: return assign(read_value<Number>(lua, value, field.name));
    case FieldType::boolean: return assign(read_value<bool>(lua, value, field.name));
    case FieldType::string: return assign(read_limited<std::string>(lua, value, field));
    case FieldType::vec: return assign(read_value<Vec>(lua, value, field.name));
    default: return assign(read_value<Ref>(lua, value, field.name));
  }
}

// lists.cpp
/// A proxy for the owner's list. For a copy's, its items must be on top of the stack, and it takes their place.
void push_list(lua_State* lua, int owner, const Field& field);
/// What a copy keeps of a list.
void push_items(lua_State* lua, const Field& field, const void* record);
/// These three are of the list proxy at the index. An item that is not there is nil.
lua_Integer list_length(lua_State* lua, int index);
void push_list_item(lua_State* lua, int index, lua_Integer place);
Value list_value(lua_State* lua, int index);
/// Before a live list is replaced, this gives its proxy a copy, so that `old = self.items; self.items = {}` keeps
/// `old`.
void detach_list(lua_State* lua, int owner, const Field& field);
void open_lists(lua_State* lua);

// describe.cpp
/// The value as a script would write it, for errors. It runs no script code, and shows no addresses.
std::string describe_value(lua_State* lua, int index);
std::string describe_record(lua_State* lua, RecordView record);

}  // namespace troupe::detail::script
