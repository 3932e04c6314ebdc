// `self` and `world`. There is one of each in a VM, and they stand for whoever has the turn.
#include "script/bindings/api.hpp"
#include "script/values/names.hpp"
#include "script/values/values.hpp"

namespace troupe::detail::script {
namespace {

void push_own_key(lua_State* lua, Self me, Key key) {
  switch (key) {
    case Key::name: push_text(lua, me.name()); break;
    case Key::kind: push_text(lua, turn_of(me).scope().local_name(me.kind())); break;
    case Key::ref: push_value(lua, me.ref()); break;
    case Key::parent: push_value(lua, me.parent()); break;
    case Key::age: push_value(lua, me.age()); break;
    default: fail_self_key(turn_of(me), text_at(lua, 2));
  }
}

int self_index(lua_State* lua) {
  const Self me = Vm::of(lua).me();
  const AnyRecord& vars = turn_of(me).object().data;
  const Meaning meaning = meaning_in_self(lua, vars.type(), 2);
  if (meaning.field != nullptr) {
    holds_list(meaning.field->type) ? push_list(lua, 1, *meaning.field) : push_scalar(lua, *meaning.field, vars.data());
  } else if (meaning.record != nullptr) {
    push_my_component(lua, *meaning.record);
  } else {
    push_own_key(lua, me, meaning.key);
  }
  return 1;
}

void assign_component(lua_State* lua, Self me, const RecordType& type) {
  AnyRecord component(type);
  read_fields(lua, 3, component);
  if (!type.plain() && turn_of(me).find(type) != nullptr) {
    push_my_component(lua, type);
    for (const Field& field : type.fields()) detach_list(lua, lua_gettop(lua), field);
  }
  lua_isnil(lua, 3) ? turn_of(me).remove(type) : me.set(component);
}

int self_assign(lua_State* lua) {
  const Self me = Vm::of(lua).me();
  const Meaning meaning = meaning_in_self(lua, turn_of(me).object().data.type(), 2);
  if (meaning.field != nullptr) {
    assign_field(lua, 1, *meaning.field, 3);
    return 0;
  }
  if (meaning.key != Key::none && meaning.key != Key::alive) fail("self.{} is read-only", text_at(lua, 2));
  meaning.record != nullptr ? assign_component(lua, me, *meaning.record) : fail_self_key(turn_of(me), text_at(lua, 2));
  return 0;
}

int world_get(lua_State* lua) {
  push_value(lua, Vm::of(lua).me().world().get(read_address(lua, 1)));
  return 1;
}

int world_tagged(lua_State* lua) {
  push_refs(lua, Vm::of(lua).me().world().tagged(read_text(lua, 1, "the tag")));
  return 1;
}

int world_with(lua_State* lua) {
  std::vector<const RecordType*> components;
  for (int index = 1; index <= std::max(1, lua_gettop(lua)); ++index)
    components.push_back(&component_named(lua, index));
  push_refs(lua, Vm::of(lua).my_turn().store.with(components, Version::published));
  return 1;
}

int world_near(lua_State* lua) {
  const bool by_vec = lua_isuserdata(lua, 1) != 0 && Vm::of(lua).model.has_conversations();
  const Vec centre = by_vec ? read_value<Vec>(lua, 1, "the centre")
                            : Vec{read_value<Number>(lua, 1, "x"), read_value<Number>(lua, 2, "y")};
  push_refs(lua, Vm::of(lua).me().world().near(centre, read_value<Number>(lua, by_vec ? 2 : 3, "the radius")));
  return 1;
}

constexpr std::array<luaL_Reg, 4> world_functions{{{"get", guarded<world_get>},
                                                   {"tagged", guarded<world_tagged>},
                                                   {"with", guarded<world_with>},
                                                   {"near", guarded<world_near>}}};

/// For all keys but those of the functions.
int world_index(lua_State* lua) {
  const std::string_view key = read_text(lua, 2, "the key");
  if (key == "tick") {
    push_value(lua, Vm::of(lua).me().world().tick());
    return 1;
  }
  std::vector<std::string> keys = names_of(world_functions, &luaL_Reg::name);
  keys.emplace_back("tick");
  fail("{}", unknown("key of world", key, keys));
}

int world_assign(lua_State* /*lua*/) { fail("the world is read-only"); }

void set_singleton(lua_State* lua, const char* name, Held held, Functions metamethods) {
  new (lua_newuserdatauv(lua, sizeof(HeldHead), 0)) HeldHead{std::uint8_t(held), Vm::of(lua).budget.heap.next_serial()};
  push_locked_metatable(lua, name, metamethods);
  lua_setmetatable(lua, -2);
  lua_setfield(lua, -2, name);
}

}  // namespace

void fail_self_key(Turn& turn, std::string_view key) {
  const auto keys = settable_keys(turn.store.schema(), turn.kind(), {"name", "kind", "ref", "parent", "age"});
  const std::string hint =
      nearest(key, keys).empty() ? fmt::format(" (a new var goes in kind {{ vars = {{ {} = ... }} }})", key) : "";
  fail("{}{}", unknown("key of self", key, keys), hint);
}

void open_self(lua_State* lua) {
  set_singleton(lua, "self", Held::self, {{"__index", guarded<self_index>}, {"__newindex", guarded<self_assign>}});
}

void open_world(lua_State* lua) {
  set_singleton(lua, "world", Held::world, {{"__newindex", guarded<world_assign>}});
  lua_getfield(lua, -1, "world");
  lua_getmetatable(lua, -1);
  lua_newtable(lua);
  for (const luaL_Reg& function : world_functions) set_functions(lua, {function});
  push_locked_metatable(lua, "world", {{"__index", guarded<world_index>}});
  lua_setmetatable(lua, -2);
  lua_setfield(lua, -2, "__index");
  lua_pop(lua, 2);
}

}  // namespace troupe::detail::script
