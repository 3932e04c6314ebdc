// Messages and components as Lua values, with every read and write checked against the declaration.
#include <cstring>

#include "script/values/names.hpp"
#include "script/values/values.hpp"

namespace troupe::detail::script {
namespace {

using Place = RecordProxy::Place;

/// A string or list of the snapshot that is longer than this is copied once in a VM, however many read it.
constexpr std::size_t most_bytes_copied_each_time = 256;

bool is_owned(const Field& field) { return field.type == FieldType::string || holds_list(field.type); }

/// Leaves out the letters of a list of strings, which would take a walk.
std::size_t rough_bytes(const Field& field, const void* record) {
  return visit_field(field, record, []<class T>(const T& value) -> std::size_t {
    if constexpr (requires { value.size(); }) return value.size() * sizeof(typename T::value_type);
    return 0;
  });
}

RecordProxy& push_proxy(lua_State* lua, const RecordType& type, Place place) {
  const bool copied = place != Place::my_component;
  const int user_values = copied && !type.plain() ? static_cast<int>(type.fields().size()) : 0;
  auto& proxy = push_held<RecordProxy>(lua, user_values, copied ? type.size() : 0);
  proxy.type = &type;
  proxy.place = place;
  proxy.edited = false;
  set_metatable(lua, Kept::record_metatable);
  return proxy;
}

void push_contents(lua_State* lua, const Field& field, const void* record) {
  holds_list(field.type) ? push_items(lua, field, record) : push_scalar(lua, field, record);
}

/// The row's address and edition stand for its contents.
void push_shared_contents(lua_State* lua, const Field& field, RecordView published, std::uint64_t edition) {
  const void* row = published.data;
  const std::array<std::uint64_t, 2> key{reinterpret_cast<std::uintptr_t>(row) + field.offset, edition};
  const auto push_key = [&] { lua_pushlstring(lua, reinterpret_cast<const char*>(key.data()), sizeof key); };
  Vm::of(lua).push(lua, Kept::shared_copies);
  push_key();
  if (lua_rawget(lua, -2) == LUA_TNIL) {
    // A weak table never lets go of a string, so each is in a box, with its record's size.
    auto* bytes = static_cast<Int*>(lua_newuserdatauv(lua, sizeof(Int), 1));
    *bytes = bytes_beyond(published);
    push_contents(lua, field, row);
    lua_setiuservalue(lua, -2, 1);
    lua_replace(lua, -2);
    push_key();
    lua_pushvalue(lua, -2);
    lua_rawset(lua, -4);
  }
  Vm& vm = Vm::of(lua);
  vm.budget.note_shared(vm.instance->account, 2 * *static_cast<Int*>(lua_touserdata(lua, -1)));
  lua_getiuservalue(lua, -1, 1);
  lua_replace(lua, -3);
  lua_pop(lua, 1);
}

/// With an edition, the record is a published row.
RecordProxy& push_copy_of(lua_State* lua, RecordView record, Place place, std::optional<std::uint64_t> edition) {
  Vm& vm = Vm::of(lua);
  const Budget::Shelter sheltered(vm.budget);
  RecordProxy& proxy = push_proxy(lua, *record.type, place);
  std::memcpy(proxy.bytes(), record.data, record.type->size());
  if (record.type->plain()) return proxy;
  need_stack(lua);
  std::size_t bytes = record.type->size();
  for (const Field& field : record.type->fields()) {
    if (!is_owned(field)) continue;
    const Budget::Exemption exempt(vm.budget);
    const std::size_t size = rough_bytes(field, record.data);
    const bool shared = edition && size > most_bytes_copied_each_time;
    shared ? push_shared_contents(lua, field, record, *edition) : push_contents(lua, field, record.data);
    lua_setiuservalue(lua, -2, proxy.user_value_of(field));
    bytes += size;
  }
  vm.budget.note_copy(edition && vm.model.has_ordinary_lua() ? static_cast<Int>(bytes) : footprint(record));
  return proxy;
}

/// A copy's list gets its proxy when it is first asked for.
void push_owned(lua_State* lua, int owner, const RecordProxy& copy, const Field& field) {
  const int type = lua_getiuservalue(lua, owner, copy.user_value_of(field));
  if (type == LUA_TSTRING) return;
  if (lua_getmetatable(lua, -1) != 0) return lua_pop(lua, 1);
  push_list(lua, owner, field);
  lua_pushvalue(lua, -1);
  lua_setiuservalue(lua, owner, copy.user_value_of(field));
}

void push_field_of(lua_State* lua, int owner, const RecordProxy& record, const Field& field) {
  if (!record.is_copy()) {
    const void* row = Vm::of(lua).my_turn().read(*record.type);
    return holds_list(field.type) ? push_list(lua, owner, field) : push_scalar(lua, field, row);
  }
  if (!is_owned(field)) return push_scalar(lua, field, record.bytes());
  push_owned(lua, owner, record, field);
  if (field.type == FieldType::string) Vm::of(lua).budget.note_string(lua_rawlen(lua, -1));
}

int record_index(lua_State* lua) {
  const auto& record = *static_cast<RecordProxy*>(lua_touserdata(lua, 1));
  push_field_of(lua, 1, record, field_named(lua, *record.type, 2));
  return 1;
}

int record_assign(lua_State* lua) {
  assign_field(lua, 1, field_named(lua, *held_at<RecordProxy>(lua, 1)->type, 2), 3);
  return 0;
}

/// Goes by name, like `pairs` on a table.
int record_next(lua_State* lua) {
  const RecordProxy& record = *held_at<RecordProxy>(lua, lua_upvalueindex(1));
  live_data(lua, lua_upvalueindex(1));
  const Field* next = nullptr;
  for (const Field& field : record.type->fields()) {
    const bool later = lua_isnoneornil(lua, 2) || field.name > read_text(lua, 2, "the key");
    if (!later || (next != nullptr && field.name > next->name)) continue;
    if (!field.added || shows(field, record_at(lua, lua_upvalueindex(1)))) next = &field;
  }
  if (next == nullptr) return 0;
  push_text(lua, next->name);
  push_field_of(lua, lua_upvalueindex(1), record, *next);
  return 2;
}

int record_pairs(lua_State* lua) {
  lua_settop(lua, 1);
  lua_pushcclosure(lua, guarded<record_next>, 1);
  return 1;
}

template <class T>
void assign_owned(lua_State* lua, int owner, const Field& field, int value) {
  T given = read_limited<T>(lua, value, field);
  if constexpr (is_list<T>) detach_list(lua, owner, field);
  if (void* live = edit_live_data(lua, owner)) {
    member<T>(field, live) = std::move(given);
    return;
  }
  const Budget::Exemption exempt(Vm::of(lua).budget);
  push_contents(lua, {field.name, field.type, 0}, &given);
  lua_setiuservalue(lua, owner, held_at<RecordProxy>(lua, owner)->user_value_of(field));
}

}  // namespace

RecordProxy& push_copy(lua_State* lua, RecordView record, Place place) { return push_copy_of(lua, record, place, {}); }

void push_published(lua_State* lua, Ref object, const RecordType& type) {
  Vm& vm = Vm::of(lua);
  const Store& store = vm.my_turn().store;
  const void* row = store.find(object, type, Version::published);
  if (row == nullptr) return lua_pushnil(lua);
  if (type.plain()) return static_cast<void>(push_copy(lua, {type, row}, Place::snapshot));
  if (!vm.model.has_ordinary_lua()) vm.budget.charge_bytes(footprint({type, row}));
  push_copy_of(lua, {type, row}, Place::snapshot, store.components[type].edition(RefCodec::slot(object)));
}

void push_my_component(lua_State* lua, const RecordType& type) {
  Vm& vm = Vm::of(lua);
  if (vm.my_turn().find(type) == nullptr) return lua_pushnil(lua);
  vm.push(lua, Kept::component_views);
  if (lua_rawgeti(lua, -1, type.id()) != LUA_TNIL) return lua_replace(lua, -2);
  const Budget::Exemption exempt(vm.budget);
  push_proxy(lua, type, Place::my_component);
  lua_pushvalue(lua, -1);
  lua_rawseti(lua, -4, type.id());
  lua_replace(lua, -3);
  lua_pop(lua, 1);
}

const void* live_data(lua_State* lua, int owner) {
  const auto* record = held_at<RecordProxy>(lua, owner);
  if (record == nullptr) return Vm::of(lua).my_turn().object().data.data();
  return record->is_copy() ? nullptr : Vm::of(lua).my_turn().read(*record->type);
}

void* edit_live_data(lua_State* lua, int owner) {
  auto* record = held_at<RecordProxy>(lua, owner);
  if (record == nullptr) return Vm::of(lua).my_turn().object().data.data();
  if (record->place == Place::snapshot) {
    fail("the snapshot is read-only: only an object itself can change its {}", record->type->name());
  }
  if (!record->is_copy()) return Vm::of(lua).my_turn().edit(*record->type);
  record->edited = true;
  return nullptr;
}

AnyRecord record_at(lua_State* lua, int owner) {
  const RecordProxy& record = *held_at<RecordProxy>(lua, owner);
  if (!record.is_copy()) return RecordView(*record.type, live_data(lua, owner));
  if (record.type->plain()) return RecordView(*record.type, record.bytes());
  need_stack(lua);
  AnyRecord whole(*record.type);
  for (const Field& field : record.type->fields()) {
    if (!is_owned(field)) {
      field.set(whole.data(), field.get(record.bytes()));
      continue;
    }
    push_owned(lua, owner, record, field);
    field.set(whole.data(), holds_list(field.type) ? list_value(lua, lua_gettop(lua)) : std::string(text_at(lua, -1)));
    lua_pop(lua, 1);
  }
  return whole;
}

void assign_field(lua_State* lua, int owner, const Field& field, int value) {
  if (!is_owned(field)) {
    return assign_scalar(lua, field, value, [&] {
      void* live = edit_live_data(lua, owner);
      return live != nullptr ? live : held_at<RecordProxy>(lua, owner)->bytes();
    });
  }
  with_type(field.type, [&]<class T>(std::type_identity<T>) {
    if constexpr (!std::is_trivially_copyable_v<T>) assign_owned<T>(lua, owner, field, value);
  });
}

void open_records(lua_State* lua) {
  push_locked_metatable(
      lua, "record",
      {{"__index", guarded<record_index>}, {"__newindex", guarded<record_assign>}, {"__pairs", record_pairs}});
  Vm::of(lua).keep(lua, Kept::record_metatable);
}

}  // namespace troupe::detail::script
