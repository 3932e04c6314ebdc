// The basic functions, and the walls of the sandbox.
#include "script/library/library.hpp"
#include "script/values.hpp"

namespace troupe::detail::script {
namespace {

int refuse_write(lua_State* lua) { return luaL_error(lua, "the standard library is read-only"); }

int raw_set(lua_State* lua) { return is_read_only(lua, 1) ? refuse_write(lua) : call_original(lua); }

int set_metatable(lua_State* lua) {
  for (const char* key : {"__gc", "__mode"}) {
    lua_pushstring(lua, key);
    if (lua_istable(lua, 2) && lua_rawget(lua, 2) != LUA_TNIL) {
      return luaL_error(lua, "scripts cannot use %s: when the collector runs differs from run to run", key);
    }
    lua_pop(lua, 1);
  }
  return call_original(lua);
}

int to_text(lua_State* lua) {
  luaL_checkany(lua, 1);
  push_as_text(lua, 1);
  return 1;
}

/// Records and lists work like tables, so they go by that name.
int type_name(lua_State* lua) {
  luaL_checkany(lua, 1);
  const Held* held = held_kind(lua, 1);
  lua_pushstring(lua, held != nullptr && *held != Held::ref && *held != Held::vec ? "table" : luaL_typename(lua, 1));
  return 1;
}

void copy_entries(lua_State* lua, int from, int to) {
  for (lua_pushnil(lua); lua_next(lua, from) != 0;) {
    charge(lua, 1);
    lua_pushvalue(lua, -2);
    lua_insert(lua, -2);
    lua_rawset(lua, to);
  }
}

/// Goes through a copy of the table and of the shared one behind it, so that the script never holds the shared one.
int pairs_with_shared(lua_State* lua) {
  lua_settop(lua, 1);
  luaL_getmetafield(lua, 1, "__index");
  Machine::of(lua).push(lua, Kept::globals);
  lua_getfield(lua, -1, "pairs");
  lua_newtable(lua);
  copy_entries(lua, 2, 5);
  copy_entries(lua, 1, 5);
  lua_call(lua, 1, 3);
  return 3;
}

void open_base(lua_State* lua) {
  const int globals = lua_gettop(lua);
  lua_pushcfunction(lua, luaopen_base);
  lua_call(lua, 0, 1);
  for (const char* name : {"_VERSION", "assert", "error", "getmetatable", "ipairs", "rawequal", "rawget", "rawlen",
                           "rawset", "select", "setmetatable", "tonumber"}) {
    lua_getfield(lua, -1, name);
    lua_setfield(lua, globals, name);
  }
  lua_pop(lua, 1);
  wrap(lua, "rawset", raw_set);
  wrap(lua, "setmetatable", set_metatable);
  wrap(lua, "tonumber", metered);
  set_functions(lua, {{"tostring", guarded<to_text>}, {"type", type_name}});
}

void open_module(lua_State* lua, const char* name, lua_CFunction open, void (*mend)(lua_State*)) {
  lua_pushcfunction(lua, open);
  lua_call(lua, 0, 1);
  mend(lua);
  publish_read_only(lua, name);
}

}  // namespace

void open_library(lua_State* lua) {
  open_base(lua);
  open_ordered_iteration(lua);
  open_protected_calls(lua);
  open_module(lua, "coroutine", luaopen_coroutine, mend_coroutine);
  open_module(lua, "math", luaopen_math, mend_math);
  open_module(lua, "string", luaopen_string, mend_string);
  open_module(lua, "table", luaopen_table, mend_table);
  open_module(lua, "utf8", luaopen_utf8, mend_utf8);

  push_locked_metatable(lua, "table", {{"__pairs", pairs_with_shared}});
  lua_pushvalue(lua, -2);
  lua_setfield(lua, -2, "__index");
  Machine::of(lua).keep(lua, Kept::environment_metatable);
}

void publish_read_only(lua_State* lua, const char* name) {
  const int real = lua_gettop(lua);
  Machine::of(lua).push(lua, Kept::read_only);
  lua_newtable(lua);
  push_locked_metatable(lua, "table", {{"__newindex", refuse_write}, {"__pairs", pairs_with_shared}});
  lua_pushvalue(lua, real);
  lua_setfield(lua, -2, "__index");
  lua_setmetatable(lua, -2);
  lua_pushvalue(lua, -1);
  lua_setfield(lua, real - 1, name);
  lua_pushvalue(lua, real);
  lua_rawset(lua, -3);
  lua_pop(lua, 2);
}

bool is_read_only(lua_State* lua, int table) {
  Machine::of(lua).push(lua, Kept::read_only);
  lua_pushvalue(lua, table);
  const bool listed = lua_rawget(lua, -2) != LUA_TNIL;
  lua_pop(lua, 2);
  return listed;
}

bool is_withheld(std::string_view global) {
  constexpr std::array<std::string_view, 9> withheld{"io",       "os",     "debug",          "package", "load",
                                                     "loadfile", "dofile", "collectgarbage", "warn"};
  return std::ranges::find(withheld, global) != withheld.end();
}

void push_as_text(lua_State* lua, int index) {
  const int type = lua_type(lua, index);
  if (type == LUA_TUSERDATA) return push_text(lua, describe_value(lua, index));
  if (type <= LUA_TSTRING) {
    luaL_tolstring(lua, index, nullptr);
  } else if (luaL_callmeta(lua, index, "__tostring") == 0) {
    lua_pushstring(lua, lua_typename(lua, type));
  } else if (lua_type(lua, -1) != LUA_TSTRING) {
    luaL_error(lua, "'__tostring' must return a string");
  }
}

void wrap(lua_State* lua, const char* name, lua_CFunction wrapper) {
  lua_getfield(lua, -1, name);
  lua_pushcclosure(lua, wrapper, 1);
  lua_setfield(lua, -2, name);
}

int metered(lua_State* lua) {
  for (int index = lua_gettop(lua); index > 0; --index) {
    if (lua_type(lua, index) == LUA_TSTRING) charge(lua, Int(lua_rawlen(lua, index)) / Budget::bytes_per_step);
  }
  const int results = call_original(lua);
  charge(lua, results);
  return results;
}

}  // namespace troupe::detail::script
