// Messages and components as Lua values, with every read and write checked against the declaration.
#include "script/names.hpp"
#include "script/values.hpp"

namespace troupe::detail::script {
namespace {

RecordProxy& new_proxy(lua_State* lua, const RecordType& type, RecordProxy::Place place) {
  const bool copied = place != RecordProxy::Place::my_component;
  const bool owning = copied && !type.plain();
  void* memory = lua_newuserdatauv(lua, sizeof(RecordProxy) + (copied ? type.size() : 0), owning ? 1 : 0);
  return *new (memory) RecordProxy{.place = place, .edited = false, .type = &type};
}

const void* data_of(lua_State* lua, const RecordProxy& record) {
  return record.owns_data() ? record.own_data() : Machine::of(lua).my_turn().read(*record.type);
}

int record_index(lua_State* lua) {
  const RecordProxy& record = *held_at<RecordProxy>(lua, 1);
  const Field& field = field_named(lua, *record.type, 2);
  push_field(lua, 1, field, data_of(lua, record));
  return 1;
}

int record_assign(lua_State* lua) {
  assign_field(lua, 1, field_named(lua, *held_at<RecordProxy>(lua, 1)->type, 2), 3);
  return 0;
}

/// Goes by name, like `pairs` on a table.
int record_next(lua_State* lua) {
  const RecordView record = view_of(lua, lua_upvalueindex(1));
  const Field* next = nullptr;
  for (const Field& field : record.type->fields()) {
    const bool later = lua_isnoneornil(lua, 2) || field.name > read_text(lua, 2, "the key");
    if (later && (next == nullptr || field.name < next->name)) next = &field;
  }
  if (next == nullptr) return 0;
  push_text(lua, next->name);
  push_field(lua, lua_upvalueindex(1), *next, record.data);
  return 2;
}

int record_pairs(lua_State* lua) {
  lua_settop(lua, 1);
  lua_pushcclosure(lua, guarded<record_next>, 1);
  return 1;
}

int record_collect(lua_State* lua) {
  const auto* record = held_at<RecordProxy>(lua, 1);
  record->type->destroy(record->own_data());
  return 0;
}

}  // namespace

RecordProxy& push_record(lua_State* lua, RecordView record, RecordProxy::Place place) {
  Machine& machine = Machine::of(lua);
  const bool plain = record.type->plain();
  RecordProxy& proxy = new_proxy(lua, *record.type, place);
  record.type->construct(proxy.own_data(), record.data);
  machine.push(lua, plain ? Kept::record_metatable : Kept::owning_record_metatable);
  lua_setmetatable(lua, -2);
  if (!plain) machine.budget.note_outside_bytes(lua, footprint(record));
  return proxy;
}

void push_my_component(lua_State* lua, const RecordType& type) {
  Machine& machine = Machine::of(lua);
  if (machine.my_turn().find(type) == nullptr) return lua_pushnil(lua);
  std::vector<int>& proxies = machine.component_proxies;
  if (type.id() >= proxies.size()) proxies.resize(type.id() + 1);
  if (proxies[type.id()] == 0) {
    const Budget::Exemption exempt(machine.budget);
    new_proxy(lua, type, RecordProxy::Place::my_component);
    machine.push(lua, Kept::record_metatable);
    lua_setmetatable(lua, -2);
    proxies[type.id()] = luaL_ref(lua, LUA_REGISTRYINDEX);
  }
  lua_rawgeti(lua, LUA_REGISTRYINDEX, proxies[type.id()]);
}

RecordView view_of(lua_State* lua, int owner) {
  const auto* record = held_at<RecordProxy>(lua, owner);
  if (record == nullptr) return Machine::of(lua).my_turn().object().data;
  return {*record->type, data_of(lua, *record)};
}

void* edit_of(lua_State* lua, int owner) {
  auto* record = held_at<RecordProxy>(lua, owner);
  if (record == nullptr) return Machine::of(lua).my_turn().object().data.data();
  if (record->place == RecordProxy::Place::snapshot) {
    fail("the snapshot is read-only: only an object itself can change its {}", record->type->name());
  }
  record->edited = true;
  return record->owns_data() ? record->own_data() : Machine::of(lua).my_turn().edit(*record->type);
}

void push_field(lua_State* lua, int owner, const Field& field, const void* record) {
  visit_field(field, record, [&]<class T>(const T& value) {
    if constexpr (is_list<T>) {
      push_list(lua, owner, field);
    } else {
      push_value(lua, value);
    }
  });
}

void assign_field(lua_State* lua, int owner, const Field& field, int value) {
  with_type(field.type, [&]<class T>(std::type_identity<T>) {
    T given = read_value<T>(lua, value, field.name);
    if constexpr (!std::is_trivially_copyable_v<T>) {
      check_field({field.name, field.type, 0}, &given, Machine::of(lua).my_turn().store.limits());
    }
    if constexpr (is_list<T>) detach_list(lua, owner, field);
    member<T>(field, edit_of(lua, owner)) = std::move(given);
  });
}

void open_records(lua_State* lua) {
  for (const Kept metatable : {Kept::record_metatable, Kept::owning_record_metatable}) {
    push_locked_metatable(
        lua, "record",
        {{"__index", guarded<record_index>}, {"__newindex", guarded<record_assign>}, {"__pairs", record_pairs}});
    // A finaliser makes a value several times dearer to collect, so only records that need one have one.
    if (metatable == Kept::owning_record_metatable) set_functions(lua, {{"__gc", record_collect}});
    Machine::of(lua).keep(lua, metatable);
  }
}

}  // namespace troupe::detail::script
