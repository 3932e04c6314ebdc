// Troupe's values as Lua sees them: refs, vecs, records and lists.
#pragma once

#include "records/fields.hpp"
#include "script/machine.hpp"

namespace troupe::detail::script {

/// Every userdata in a machine is one of ours, and starts with one of these.
enum class Held : std::uint8_t { ref, vec, record, list, empty_list, self, world };

struct RefValue {
  static constexpr Held kind = Held::ref;
  Held held = kind;
  Ref ref;
};

struct VecValue {
  static constexpr Held kind = Held::vec;
  Held held = kind;
  Vec vec;
};

/// What `list(0)` gives.
struct EmptyList {
  static constexpr Held kind = Held::empty_list;
  Held held = kind;
  FieldType type;
};

/// A record. It is either a window on a component of whoever has the turn, or a copy whose bytes follow this header.
struct RecordProxy {
  enum class Place : std::uint8_t { my_component, message, snapshot };

  bool owns_data() const { return place != Place::my_component; }
  void* own_data() const { return const_cast<RecordProxy*>(this) + 1; }

  static constexpr Held kind = Held::record;
  Held held = kind;
  Place place;
  bool edited;
  const RecordType* type;
};

/// A window on a list field. Its user value is the record, or `self`, that has the field.
struct ListProxy {
  static constexpr Held kind = Held::list;
  Held held = kind;
  const Field* field;
};

/// No script can come by a light userdata, so there is no need to ask which sort this is.
inline Held* held_kind(lua_State* lua, int index) { return static_cast<Held*>(lua_touserdata(lua, index)); }

/// Null if the value is anything else.
template <class T>
T* held_at(lua_State* lua, int index) {
  Held* held = held_kind(lua, index);
  return held != nullptr && *held == T::kind ? reinterpret_cast<T*>(held) : nullptr;
}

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
/// A string argument, borrowed.
std::string_view read_text(lua_State* lua, int index, std::string_view name);
Address read_address(lua_State* lua, int index);
/// A declaration's default, which gives its own type.
Value read_default(lua_State* lua, int index, std::string_view name);
void read_field(lua_State* lua, int index, const Field& field, void* record);
/// Lays a table of fields, a record of the same type, or nil over the record.
void read_fields(lua_State* lua, int index, AnyRecord& record);
/// Calls visit(key) for each entry, with the value on top of the stack, in the order of the keys.
void each_named_entry(lua_State* lua, int table, std::string_view name,
                      const std::function<void(std::string_view)>& visit);

// records.cpp
RecordProxy& push_record(lua_State* lua, RecordView record, RecordProxy::Place place);
/// Pushes nil if the object has no such component.
void push_my_component(lua_State* lua, const RecordType& type);
/// The bytes behind a record or `self`. The second throws Error if they are read-only.
RecordView view_of(lua_State* lua, int owner);
void* edit_of(lua_State* lua, int owner);
void push_field(lua_State* lua, int owner, const Field& field, const void* record);
void assign_field(lua_State* lua, int owner, const Field& field, int value);
void open_records(lua_State* lua);

// lists.cpp
void push_list(lua_State* lua, int owner, const Field& field);
/// Before a list is replaced, this gives its proxy a copy, so that `old = self.items; self.items = {}` keeps `old`.
void detach_list(lua_State* lua, int owner, const Field& field);
void open_lists(lua_State* lua);

// describe.cpp
/// The value as a script would write it, for errors. It runs no script code, and shows no addresses.
std::string describe_value(lua_State* lua, int index);
std::string describe_record(lua_State* lua, RecordView record);

/// True for the standard library's tables.
bool is_read_only(lua_State* lua, int table);

}  // namespace troupe::detail::script
