// `pairs` and `next` in one order: numbers, then strings, booleans and refs, each ascending.
#include "script/library/library.hpp"
#include "script/values.hpp"

namespace troupe::detail::script {
namespace {

/// A long double holds every integer and every float exactly. Strings stay alive in their table.
using SortKey = std::variant<long double, std::string_view, bool, Ref>;

SortKey sort_key(lua_State* lua, int index) {
  if (lua_isinteger(lua, index) != 0) return static_cast<long double>(lua_tointeger(lua, index));
  if (lua_type(lua, index) == LUA_TNUMBER) return static_cast<long double>(lua_tonumber(lua, index));
  if (lua_type(lua, index) == LUA_TSTRING) return text_at(lua, index);
  if (lua_isboolean(lua, index)) return lua_toboolean(lua, index) != 0;
  if (const auto* held = held_at<RefValue>(lua, index)) return held->ref;
  fail("only keys that are numbers, strings, booleans or refs have an order, so this table cannot be gone through");
}

/// Pushes a list of the table's keys, in order.
void push_ordered_keys(lua_State* lua, int table) {
  std::vector<std::pair<SortKey, lua_Integer>> order;
  std::size_t text_bytes = 0;
  lua_newtable(lua);
  for (lua_pushnil(lua); lua_next(lua, table) != 0;) {
    lua_pop(lua, 1);
    order.emplace_back(sort_key(lua, -1), std::ssize(order) + 1);
    if (const auto* text = std::get_if<std::string_view>(&order.back().first)) text_bytes += text->size();
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, -3, std::ssize(order));
  }
  charge(lua, Int(order.size() * 4 + text_bytes / Budget::bytes_per_step));
  if (std::ranges::is_sorted(order)) return;
  std::ranges::sort(order);
  lua_createtable(lua, static_cast<int>(order.size()), 0);
  for (std::size_t place = 0; place < order.size(); ++place) {
    lua_rawgeti(lua, -2, order[place].second);
    lua_rawseti(lua, -2, static_cast<lua_Integer>(place) + 1);
  }
  lua_replace(lua, -2);
}

/// Pushes the first key from `place` on that still has a value, and the value. Returns its place, or 0 at the end.
lua_Integer push_entry_from(lua_State* lua, int table, int keys, lua_Integer place) {
  for (; lua_rawgeti(lua, keys, place) != LUA_TNIL; ++place) {
    lua_pushvalue(lua, -1);
    if (lua_rawget(lua, table) != LUA_TNIL) return place;
    lua_pop(lua, 2);
    charge(lua, 1);
  }
  return 0;
}

int next_pair(lua_State* lua) {
  const lua_Integer place = lua_tointeger(lua, lua_upvalueindex(3)) + 1;
  const lua_Integer found = push_entry_from(lua, lua_upvalueindex(1), lua_upvalueindex(2), place);
  if (found == 0) return 1;
  lua_pushinteger(lua, found);
  lua_replace(lua, lua_upvalueindex(3));
  return 2;
}

int ordered_pairs(lua_State* lua) {
  lua_settop(lua, 1);
  if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
    lua_pushvalue(lua, 1);
    lua_call(lua, 1, 3);
    return 3;
  }
  luaL_checktype(lua, 1, LUA_TTABLE);
  lua_pushvalue(lua, 1);
  push_ordered_keys(lua, 1);
  lua_pushinteger(lua, 0);
  lua_pushcclosure(lua, next_pair, 3);
  lua_pushvalue(lua, 1);
  lua_pushnil(lua);
  return 3;
}

int first_entry(lua_State* lua) {
  std::optional<SortKey> least;
  Int count = 0;
  for (lua_pushnil(lua); lua_next(lua, 1) != 0; ++count) {
    lua_pop(lua, 1);
    const SortKey key = sort_key(lua, -1);
    if (least && *least < key) continue;
    least = key;
    lua_copy(lua, -1, 2);
  }
  charge(lua, count);
  lua_settop(lua, 2);
  if (!least) return 1;
  lua_pushvalue(lua, 2);
  lua_rawget(lua, 1);
  return 2;
}

/// The place of the first key that comes after the second argument.
lua_Integer place_after(lua_State* lua, int keys) {
  const SortKey previous = sort_key(lua, 2);
  lua_Integer low = 1;
  for (auto high = static_cast<lua_Integer>(lua_rawlen(lua, keys)) + 1; low < high; lua_pop(lua, 1)) {
    const lua_Integer middle = (low + high) / 2;
    lua_rawgeti(lua, keys, middle);
    previous < sort_key(lua, -1) ? high = middle : low = middle + 1;
  }
  return low;
}

/// The keys are sorted once for each traversal, and kept until the table's next one or the end of the call.
int ordered_next(lua_State* lua) {
  lua_settop(lua, 2);
  if (lua_isuserdata(lua, 1) != 0 && luaL_callmeta(lua, 1, "__pairs") != 0) {
    lua_insert(lua, 1);
    lua_call(lua, 2, 2);
    return 2;
  }
  luaL_checktype(lua, 1, LUA_TTABLE);
  Machine& machine = Machine::of(lua);
  const bool starting = lua_isnil(lua, 2);
  machine.push(lua, Kept::cursors);
  lua_pushvalue(lua, 1);
  if (starting || lua_rawget(lua, 3) == LUA_TNIL) {
    lua_settop(lua, 3);
    starting ? lua_pushnil(lua) : push_ordered_keys(lua, 1);
    lua_pushvalue(lua, 1);
    lua_pushvalue(lua, 4);
    lua_rawset(lua, 3);
    machine.has_cursors = machine.has_cursors || !starting;
  }
  if (starting) return first_entry(lua);
  return push_entry_from(lua, 1, 4, place_after(lua, 4)) == 0 ? 1 : 2;
}

}  // namespace

void open_ordered_iteration(lua_State* lua) {
  set_functions(lua, {{"pairs", guarded<ordered_pairs>}, {"next", guarded<ordered_next>}});
}

}  // namespace troupe::detail::script
