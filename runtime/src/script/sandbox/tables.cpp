// The table library: every loop counted, and a stable sort.
#include <numeric>

#include "script/sandbox/library.hpp"

namespace troupe::detail::script {
namespace {

/// Shifting a queue along is common and quick, so it is cheap.
constexpr Int moves_per_step = 4;

/// Charges for the items from `first` to `last`, which may be further apart than an integer can say.
void charge_range(lua_State* lua, lua_Integer first, lua_Integer last, Int items_per_step) {
  if (last < first) return;
  const auto steps =
      (static_cast<std::uint64_t>(last) - static_cast<std::uint64_t>(first)) / std::uint64_t(items_per_step);
  charge(lua, static_cast<Int>(std::min<std::uint64_t>(steps, forever)));
}

/// It is asked for once, since a __len could give one answer to the budget and another to the loop.
lua_Integer length_of_list(lua_State* lua) {
  if (lua_isuserdata(lua, 1) == 0) luaL_checktype(lua, 1, LUA_TTABLE);
  const lua_Integer length = length_of(lua, 1);
  luaL_argcheck(lua, length >= 0 && length < LUA_MAXINTEGER, 1, "bad length");
  return length;
}

void move_item(lua_State* lua, lua_Integer from, lua_Integer to) {
  lua_geti(lua, 1, from);
  lua_seti(lua, 1, to);
}

int insert_item(lua_State* lua) {
  const lua_Integer end = length_of_list(lua) + 1;
  const int arguments = lua_gettop(lua);
  if (arguments != 2 && arguments != 3) return luaL_error(lua, "wrong number of arguments to 'insert'");
  const lua_Integer place = arguments == 2 ? end : luaL_checkinteger(lua, 2);
  luaL_argcheck(lua, place >= 1 && place <= end, 2, "position out of bounds");
  charge_range(lua, place, end, moves_per_step);
  for (lua_Integer at = end; at > place; --at) move_item(lua, at - 1, at);
  lua_seti(lua, 1, place);
  return 0;
}

int remove_item(lua_State* lua) {
  const lua_Integer length = length_of_list(lua);
  lua_Integer place = luaL_optinteger(lua, 2, length);
  luaL_argcheck(lua, place == length || (place >= 1 && place <= length + 1), 2, "position out of bounds");
  charge_range(lua, place, length, moves_per_step);
  lua_geti(lua, 1, place);
  for (; place < length; ++place) move_item(lua, place + 1, place);
  lua_pushnil(lua);
  lua_seti(lua, 1, place);
  return 1;
}

int move_items(lua_State* lua) {
  const lua_Integer last = luaL_checkinteger(lua, 3);
  const lua_Integer first = luaL_checkinteger(lua, 2);
  // Lua refuses a range that overflows, and that can be caught.
  const bool refused =
      has_ordinary_lua(lua) && first <= last &&
      ((first <= 0 && last >= LUA_MAXINTEGER + first) || lua_tointeger(lua, 4) > LUA_MAXINTEGER - (last - first));
  if (!refused) charge_range(lua, first, last, moves_per_step);
  return call_original(lua);
}

int join_items(lua_State* lua) {
  lua_settop(lua, 4);
  if (lua_isnil(lua, 4)) {
    lua_pushinteger(lua, length_of_list(lua));
    lua_replace(lua, 4);
  }
  charge_range(lua, luaL_optinteger(lua, 3, 1), luaL_checkinteger(lua, 4), 1);
  return call_original(lua);
}

int pack_items(lua_State* lua) {
  call_original(lua);
  note_length(lua, -1, static_cast<lua_Integer>(lua_rawlen(lua, -1)));
  return 1;
}

int unpack_items(lua_State* lua) {
  if (lua_istable(lua, 1) && lua_isnoneornil(lua, 3)) {
    lua_settop(lua, 2);
    lua_pushinteger(lua, length_of(lua, 1));
  }
  return metered_call(lua);
}

/// A bottom-up merge sort, which returns the one of the two spans that ends up with the items. Unlike
/// std::stable_sort, it stays in bounds, and compares the same pairs on every machine, however wrong the ordering is.
template <class Less>
std::span<int> merge_sort(std::span<int> items, std::span<int> merged, Less less) {
  for (std::size_t width = 1; width < items.size(); width *= 2, std::swap(items, merged)) {
    for (std::size_t start = 0; start < items.size(); start += 2 * width) {
      const std::size_t middle = std::min(start + width, items.size());
      const std::size_t end = std::min(middle + width, items.size());
      for (std::size_t out = start, left = start, right = middle; out < end; ++out) {
        const bool take_right = left == middle || (right < end && less(items[right], items[left]));
        merged[out] = items[take_right ? right++ : left++];
      }
    }
  }
  return items;
}

int stable_sort(lua_State* lua) {
  const lua_Integer length = length_of_list(lua);
  const bool by_function = !lua_isnoneornil(lua, 2);
  if (by_function) luaL_checktype(lua, 2, LUA_TFUNCTION);
  charge_range(lua, 0, length, 1);
  luaL_argcheck(lua, length < INT_MAX / 2, 1, "array too big");
  lua_settop(lua, 2);
  lua_newtable(lua);
  for (lua_Integer at = 1; at <= length; ++at) {
    lua_geti(lua, 1, at);
    lua_rawseti(lua, 3, at);
  }
  // The script's function may raise an error, so the places are kept in Lua's memory.
  const auto count = static_cast<std::size_t>(length);
  const std::span places(static_cast<int*>(lua_newuserdatauv(lua, 2 * count * sizeof(int), 0)), 2 * count);
  std::iota(places.begin(), places.end(), 1);
  const std::span<int> order = merge_sort(places.first(count), places.last(count), [&](int a, int b) {
    charge(lua, 1);
    lua_pushvalue(lua, 2);
    lua_rawgeti(lua, 3, a);
    lua_rawgeti(lua, 3, b);
    if (by_function) lua_call(lua, 2, 1);
    const bool less = (by_function ? lua_toboolean(lua, -1) : lua_compare(lua, -2, -1, LUA_OPLT)) != 0;
    lua_settop(lua, 4);
    return less;
  });
  for (lua_Integer at = 1; at <= length; ++at) {
    lua_rawgeti(lua, 3, order[static_cast<std::size_t>(at - 1)]);
    lua_seti(lua, 1, at);
  }
  return 0;
}

}  // namespace

void mend_table(lua_State* lua) {
  set_functions(lua,
                {{"insert", guarded<insert_item>}, {"remove", guarded<remove_item>}, {"sort", guarded<stable_sort>}});
  wrap(lua, "move", guarded<move_items>);
  wrap(lua, "concat", guarded<join_items>);
  wrap(lua, "pack", pack_items);
  wrap(lua, "unpack", guarded<unpack_items>);
}

}  // namespace troupe::detail::script
