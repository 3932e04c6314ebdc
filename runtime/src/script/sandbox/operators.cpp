// `#`, `^` and `..`, as functions that do all that the operators do, and the same in every run.
#include <charconv>

#include "base/exponential.hpp"
#include "script/sandbox/library.hpp"
#include "script/values/values.hpp"

namespace troupe::detail::script {
namespace {

int operator_result(lua_State* /*lua*/, int /*status*/, lua_KContext /*context*/) { return 1; }

/// Calls the metamethod on top of the stack with the values at the two places. It may wait.
int call_metamethod(lua_State* lua, int left, int right) {
  lua_pushvalue(lua, left);
  lua_pushvalue(lua, right);
  lua_callk(lua, 2, 1, 0, operator_result);
  return 1;
}

/// `origin` is the place of what describe_origin gave, or 0.
int refuse_operand(lua_State* lua, const char* attempt, int operand, int origin) {
  const bool named = lua_type(lua, operand) != LUA_TSTRING && luaL_getmetafield(lua, operand, "__name") == LUA_TSTRING;
  const char* type = named ? lua_tostring(lua, -1) : luaL_typename(lua, operand);
  if (origin == 0 || lua_isnil(lua, origin)) return luaL_error(lua, "attempt to %s a %s value", attempt, type);
  return luaL_error(lua, "attempt to %s a %s value (%s)", attempt, type, lua_tostring(lua, origin));
}

int length_operator(lua_State* lua) {
  const int type = lua_type(lua, 1);
  if (type == LUA_TSTRING) {
    lua_pushinteger(lua, static_cast<lua_Integer>(lua_rawlen(lua, 1)));
  } else if (type == LUA_TUSERDATA && held_at<ListProxy>(lua, 1) != nullptr) {
    lua_pushinteger(lua, list_length(lua, 1));
  } else if (luaL_getmetafield(lua, 1, "__len") != LUA_TNIL) {
    return call_metamethod(lua, 1, 1);
  } else if (type == LUA_TTABLE) {
    lua_pushinteger(lua, border_of(lua, 1));
  } else {
    return refuse_operand(lua, "get length of", 1, 2);
  }
  return 1;
}

int power_operator(lua_State* lua) {
  int base_is_number = 0;
  int power_is_number = 0;
  const Number base = lua_tonumberx(lua, 1, &base_is_number);
  const Number power = lua_tonumberx(lua, 2, &power_is_number);
  if (base_is_number != 0 && power_is_number != 0) {
    lua_pushnumber(lua, exponential::pow(base, power));
    return 1;
  }
  for (const int operand : {1, 2}) {
    if (luaL_getmetafield(lua, operand, "__pow") != LUA_TNIL) return call_metamethod(lua, 1, 2);
  }
  const int culprit = base_is_number != 0 ? 2 : 1;
  return refuse_operand(lua, "perform arithmetic on", culprit, culprit + 2);
}

/// A stem of at most `longest_stem` letters, and then most likely an integer. Lua would print that with snprintf, and
/// leave a string of it for the collector.
int numbered_operator(lua_State* lua) {
  if (lua_isinteger(lua, 2) != 0) {
    const std::string_view stem = text_at(lua, 1);
    std::array<char, longest_stem + std::numeric_limits<lua_Integer>::digits10 + 2> text;
    const char* end = std::to_chars(std::ranges::copy(stem, text.data()).out, text.end(), lua_tointeger(lua, 2)).ptr;
    lua_pushlstring(lua, text.data(), std::size_t(end - text.data()));
  } else if (lua_isstring(lua, 2) != 0) {
    lua_concat(lua, 2);
  } else {
    const bool can_join = luaL_getmetafield(lua, 2, "__concat") != LUA_TNIL;
    return can_join ? call_metamethod(lua, 1, 2) : refuse_operand(lua, "concatenate", 2, 0);
  }
  return 1;
}

/// Nothing has been taken out of a table that is fresh from its constructor, so Lua's own length is no matter of
/// chance.
int note_first_length(lua_State* lua) {
  note_length(lua, 1, static_cast<lua_Integer>(lua_rawlen(lua, 1)));
  return 1;
}

}  // namespace

/// Lua searches the part of the table that is an array, whose size hangs on a random seed and on addresses. This
/// searches outwards from the length that the table was last seen to have, so a list that grows or shrinks is quick.
lua_Integer border_of(lua_State* lua, int table) {
  const auto is_filled = [&](lua_Integer place) {
    const bool filled = lua_rawgeti(lua, table, place) != LUA_TNIL;
    lua_pop(lua, 1);
    return filled;
  };
  Stamp& stamp = stamp_at(lua, table);
  lua_Integer filled = stamp.note;
  lua_Integer empty = filled;
  if (filled == 0 || is_filled(filled)) {
    for (lua_Integer stride = 1; is_filled(++empty); stride = std::min(stride, LUA_MAXINTEGER / 4) * 2) {
      if (empty == LUA_MAXINTEGER) return empty;
      filled = empty;
      empty += std::min(stride, LUA_MAXINTEGER - empty) - 1;
    }
  } else {
    for (lua_Integer stride = 1; (filled = std::max<lua_Integer>(empty - stride, 0)) > 0 && !is_filled(filled);
         stride *= 2) {
      empty = filled;
    }
  }
  while (empty - filled > 1) {
    const lua_Integer middle = filled + (empty - filled) / 2;
    (is_filled(middle) ? filled : empty) = middle;
  }
  stamp.note = std::min(static_cast<std::uint64_t>(filled), Stamp::largest_note);
  return filled;
}

lua_Integer length_of(lua_State* lua, int index) {
  if (!lua_istable(lua, index) || !has_ordinary_lua(lua)) return luaL_len(lua, index);
  if (luaL_getmetafield(lua, index, "__len") == LUA_TNIL) return border_of(lua, index);
  lua_pop(lua, 1);
  return luaL_len(lua, index);
}

void open_operators(lua_State* lua) {
  set_functions(lua, {{"length", guarded<length_operator>},
                      {"power", power_operator},
                      {"numbered", numbered_operator},
                      {"sized", note_first_length}});
}

}  // namespace troupe::detail::script
