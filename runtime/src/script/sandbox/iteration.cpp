// `pairs` and `next` in one order: numbers, then strings, booleans and refs, each ascending; then what the library
// gives, by name; and then what the object has made, oldest first.
#include "script/sandbox/library.hpp"
#include "script/values/values.hpp"

namespace troupe::detail::script {
namespace {

struct SharedName : std::string_view {};

/// A long double holds every integer and every float exactly. Strings stay alive in their table.
using SortKey = std::variant<long double, std::string_view, bool, Ref, SharedName, std::uint64_t>;

/// Notes the name of each function in the table on top of the stack. Of two names, the lesser counts.
void note_function_names(lua_State* lua, int names) {
  for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) {
    if (!lua_isfunction(lua, -1)) continue;
    lua_pushvalue(lua, -1);
    lua_pushvalue(lua, -1);
    const bool lesser = lua_rawget(lua, names) == LUA_TNIL || text_at(lua, -4) < text_at(lua, -1);
    lua_pop(lua, 1);
    lua_pushvalue(lua, -3);
    lesser ? lua_rawset(lua, names) : lua_pop(lua, 2);
  }
}

/// Most of the library's functions are bare addresses, and so have no stamp.
SharedName name_of_function(lua_State* lua, int index) {
  Vm& vm = Vm::of(lua);
  const Budget::Exemption exempt(vm.budget);
  need_stack(lua);
  const int top = lua_gettop(lua);
  lua_pushvalue(lua, index);
  vm.push(lua, Kept::function_names);
  lua_pushnil(lua);
  if (lua_next(lua, top + 2) == 0) {
    vm.push(lua, Kept::globals);
    note_function_names(lua, top + 2);
    vm.push(lua, Kept::read_only);
    for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) note_function_names(lua, top + 2);
  }
  lua_pushvalue(lua, top + 1);
  const SharedName name{lua_rawget(lua, top + 2) == LUA_TNIL ? "" : text_at(lua, -1)};
  lua_settop(lua, top);
  return name;
}

SortKey sort_key_of_identity(lua_State* lua, int index) {
  if (!has_ordinary_lua(lua)) {
    fail("only keys that are numbers, strings, booleans or refs have an order, so this table cannot be gone through");
  }
  if (lua_isthread(lua, index)) return std::uint64_t{stamp_of(lua_tothread(lua, index)).serial};
  // The VM makes the view of a component when any of its objects first needs it.
  const auto* record = held_at<RecordProxy>(lua, index);
  if (record != nullptr && !record->is_copy()) return SharedName{record->type->name()};
  if (const HeldHead* head = head_at(lua, index)) return std::uint64_t{head->serial};
  if (lua_iscfunction(lua, index) != 0) {
    if (lua_getupvalue(lua, index, 1) == nullptr) return name_of_function(lua, index);
    lua_pop(lua, 1);
  }
  return std::uint64_t{stamp_at(lua, index).serial};
}

SortKey sort_key(lua_State* lua, int index) {
  const int type = lua_type(lua, index);
  if (type == LUA_TSTRING) return text_at(lua, index);
  if (lua_isinteger(lua, index) != 0) return static_cast<long double>(lua_tointeger(lua, index));
  if (type == LUA_TNUMBER) return static_cast<long double>(lua_tonumber(lua, index));
  if (type == LUA_TBOOLEAN) return lua_toboolean(lua, index) != 0;
  if (const auto* held = held_at<RefValue>(lua, index)) return held->ref;
  return sort_key_of_identity(lua, index);
}

/// Pushes a list of the table's keys, in order.
void push_ordered_keys(lua_State* lua, int table) {
  const Budget::Shelter sheltered(Vm::of(lua).budget);
  std::vector<std::pair<SortKey, lua_Integer>> order;
  std::size_t text_bytes = 0;
  order.reserve(8);
  for (lua_pushnil(lua); lua_next(lua, table) != 0;) {
    lua_pop(lua, 1);
    order.emplace_back(sort_key(lua, -1), std::ssize(order));
    if (const auto* text = std::get_if<std::string_view>(&order.back().first)) text_bytes += text->size();
  }
  charge(lua, Int(order.size() * 4 + text_bytes / Budget::bytes_per_step));
  if (!std::ranges::is_sorted(order)) std::ranges::sort(order);
  std::vector<lua_Integer> places(order.size());
  for (lua_Integer place = 0; const auto& [key, found_at] : order) places[std::size_t(found_at)] = ++place;
  lua_createtable(lua, static_cast<int>(order.size()), 0);
  lua_pushnil(lua);
  for (const lua_Integer place : places) {
    lua_next(lua, table);
    lua_copy(lua, -2, -1);
    lua_rawseti(lua, -3, place);
  }
  lua_pop(lua, 1);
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

/// What a `for` goes through the first argument with: the keys that the table has now, however long the loop waits.
int push_traversal(lua_State* lua) {
  see_through(lua, 1);
  lua_pushvalue(lua, 1);
  push_ordered_keys(lua, 1);
  lua_pushinteger(lua, 0);
  lua_pushcclosure(lua, guarded<next_pair>, 3);
  lua_pushvalue(lua, 1);
  lua_pushnil(lua);
  return 3;
}

int ordered_next(lua_State* lua);
int three_results(lua_State* /*lua*/, int /*status*/, lua_KContext /*context*/) { return 3; }

int ordered_pairs(lua_State* lua) {
  if (has_ordinary_lua(lua)) luaL_checkany(lua, 1);
  lua_settop(lua, 1);
  if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
    lua_pushvalue(lua, 1);
    lua_callk(lua, 1, 3, 0, has_ordinary_lua(lua) ? three_results : nullptr);
    return 3;
  }
  luaL_checktype(lua, 1, LUA_TTABLE);
  if (!has_ordinary_lua(lua)) return push_traversal(lua);
  lua_pushcfunction(lua, guarded<ordered_next>);
  lua_pushvalue(lua, 1);
  lua_pushnil(lua);
  return 3;
}

bool is_next_of_table(lua_State* lua) {
  return lua_tocfunction(lua, 1) == guarded<ordered_next> && lua_istable(lua, 2);
}

/// It is given what a `for` was about to get.
int traversal(lua_State* lua) {
  if (!is_next_of_table(lua) || !lua_isnoneornil(lua, 3) || lua_gettop(lua) > 3) return lua_gettop(lua);
  lua_remove(lua, 1);
  return push_traversal(lua);
}

int one_result(lua_State* /*lua*/, int /*status*/, lua_KContext /*context*/) { return 1; }

/// It is given `next` and its arguments, where all that matters of the result is whether it is nil, or is true.
int any_key(lua_State* lua) {
  if (is_next_of_table(lua) && lua_gettop(lua) == 2) {
    see_through(lua, 2);
    lua_pushnil(lua);
    if (lua_next(lua, 2) == 0) return 0;
    lua_pushboolean(lua, 0);
    const bool first_may_be_false = lua_rawget(lua, 2) != LUA_TNIL;
    lua_settop(lua, first_may_be_false ? 2 : 3);
    if (!first_may_be_false) return 1;
  }
  lua_callk(lua, lua_gettop(lua) - 1, 1, 0, one_result);
  return 1;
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
  see_through(lua, 1);
  Vm& vm = Vm::of(lua);
  const bool starting = lua_isnil(lua, 2);
  vm.push(lua, Kept::cursors);
  lua_pushvalue(lua, 1);
  if (starting || lua_rawget(lua, 3) == LUA_TNIL) {
    lua_settop(lua, 3);
    starting ? lua_pushnil(lua) : push_ordered_keys(lua, 1);
    lua_pushvalue(lua, 1);
    lua_pushvalue(lua, 4);
    lua_rawset(lua, 3);
    vm.has_cursors = vm.has_cursors || !starting;
  }
  if (starting) return first_entry(lua);
  return push_entry_from(lua, 1, 4, place_after(lua, 4)) == 0 ? 1 : 2;
}

}  // namespace

void open_iteration_intrinsics(lua_State* lua) {
  set_functions(lua, {{"traversal", guarded<traversal>}, {"any_key", any_key}});
}

void open_ordered_iteration(lua_State* lua) {
  set_functions(lua, {{"pairs", guarded<ordered_pairs>}, {"next", guarded<ordered_next>}});
}

}  // namespace troupe::detail::script
