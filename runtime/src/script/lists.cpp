// List fields as Lua values. Indexing, `#`, `ipairs` and the table library all work on the field itself.
#include "script/values.hpp"

namespace troupe::detail::script {
namespace {

/// Pushes the table that remembers the owner's list proxies, by field.
void push_proxies(lua_State* lua, int owner) {
  const auto* record = held_at<RecordProxy>(lua, owner);
  if (record == nullptr || !record->owns_data()) return Machine::of(lua).instance->push(lua);
  if (lua_getiuservalue(lua, owner, 1) == LUA_TTABLE) return;
  lua_pop(lua, 1);
  lua_newtable(lua);
  lua_pushvalue(lua, -1);
  lua_setiuservalue(lua, owner, 1);
}

/// Calls visit with the std::vector behind the proxy that is the first argument.
template <bool ForWriting, class Visit>
void visit_list(lua_State* lua, Visit visit) {
  const Field& field = *held_at<ListProxy>(lua, 1)->field;
  lua_getiuservalue(lua, 1, 1);
  const int owner = lua_gettop(lua);
  const auto on_lists = [&]<class T>(T& value) {
    if constexpr (is_list<std::remove_const_t<T>>) visit(value);
  };
  if constexpr (ForWriting) {
    visit_field(field, edit_of(lua, owner), on_lists);
  } else {
    visit_field(field, view_of(lua, owner).data, on_lists);
  }
}

int list_length(lua_State* lua) {
  visit_list<false>(lua, [&](const auto& list) { push_value(lua, Int{std::ssize(list)}); });
  return 1;
}

int list_index(lua_State* lua) {
  const lua_Integer at = lua_type(lua, 2) == LUA_TNUMBER ? lua_tointeger(lua, 2) : 0;
  visit_list<false>(lua, [&](const auto& list) {
    at >= 1 && at <= std::ssize(list) ? push_value(lua, list[std::size_t(at - 1)]) : lua_pushnil(lua);
  });
  return 1;
}

int list_assign(lua_State* lua) {
  const std::string& name = held_at<ListProxy>(lua, 1)->field->name;
  const Int at = read_value<Int>(lua, 2, "the index");
  const Limits& limits = Machine::of(lua).my_turn().store.limits();
  visit_list<true>(lua, [&]<class Item>(std::vector<Item>& list) {
    const Int length = std::ssize(list);
    if (lua_isnil(lua, 3) && (at >= length || (at == 0 && length == 0))) {
      if (at == length && length > 0) list.pop_back();
      return;
    }
    if (at < 1 || at > length + 1) fail("'{}' has {} items, so there is no place {}", name, length, at);
    if (at > limits.list_items) fail("'{}' is full; the limit (list_items) is {}", name, limits.list_items);
    Item item = read_value<Item>(lua, 3, name);
    if constexpr (std::is_same_v<Item, std::string>) check_field({name, FieldType::string, 0}, &item, limits);
    list.resize(std::size_t(std::max(length, at)));
    list[std::size_t(at - 1)] = std::move(item);
  });
  return 0;
}

int list_next(lua_State* lua) {
  const lua_Integer at = lua_tointeger(lua, 2);
  if (at >= luaL_len(lua, 1)) return 0;
  lua_pushinteger(lua, at + 1);
  lua_geti(lua, 1, at + 1);
  return 2;
}

int list_pairs(lua_State* lua) {
  lua_pushcfunction(lua, list_next);
  lua_pushvalue(lua, 1);
  return 2;
}

}  // namespace

void push_list(lua_State* lua, int owner, const Field& field) {
  push_proxies(lua, owner);
  if (lua_rawgetp(lua, -1, &field) == LUA_TNIL) {
    lua_pop(lua, 1);
    new (lua_newuserdatauv(lua, sizeof(ListProxy), 1)) ListProxy{.field = &field};
    Machine::of(lua).push(lua, Kept::list_metatable);
    lua_setmetatable(lua, -2);
    lua_pushvalue(lua, owner);
    lua_setiuservalue(lua, -2, 1);
    lua_pushvalue(lua, -1);
    lua_rawsetp(lua, -3, &field);
  }
  lua_replace(lua, -2);
}

void detach_list(lua_State* lua, int owner, const Field& field) {
  push_proxies(lua, owner);
  if (lua_rawgetp(lua, -1, &field) != LUA_TNIL) {
    push_record(lua, view_of(lua, owner), RecordProxy::Place::message);
    lua_setiuservalue(lua, -2, 1);
    lua_pushnil(lua);
    lua_rawsetp(lua, -3, &field);
  }
  lua_pop(lua, 2);
}

void open_lists(lua_State* lua) {
  push_locked_metatable(lua, "list",
                        {{"__index", guarded<list_index>},
                         {"__newindex", guarded<list_assign>},
                         {"__len", guarded<list_length>},
                         {"__pairs", list_pairs}});
  Machine::of(lua).keep(lua, Kept::list_metatable);
}

}  // namespace troupe::detail::script
