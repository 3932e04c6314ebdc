// The basic functions, and the walls of the sandbox.
#include "script/sandbox/library.hpp"
#include "script/values/values.hpp"

namespace troupe::detail::script {
namespace {

int refuse_write(lua_State* lua) { return luaL_error(lua, "the standard library is read-only"); }

int raw_set(lua_State* lua) { return is_read_only(lua, 1) ? refuse_write(lua) : call_original(lua); }

/// Scripts from before these came may use the names as their own.
constexpr std::array newer_globals{"load", "ask", "reply", "fork", "join"};

int raw_length(lua_State* lua) {
  if (!lua_istable(lua, 1)) return call_original(lua);
  lua_pushinteger(lua, border_of(lua, 1));
  return 1;
}

bool has_raw_field(lua_State* lua, int table, const char* key) {
  lua_pushstring(lua, key);
  const bool found = lua_rawget(lua, table) != LUA_TNIL;
  lua_pop(lua, 1);
  return found;
}

/// The collector sees neither key, as vm.cpp tells.
int refuse_collectors_keys(lua_State* lua) {
  for (const char* key : {"__gc", "__mode"}) {
    if (lua_istable(lua, 2) && has_raw_field(lua, 2, key)) {
      return luaL_error(lua, "scripts cannot use %s: when the collector runs differs from run to run", key);
    }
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
  const HeldHead* head = head_at(lua, 1);
  const bool like_a_table =
      head != nullptr && head->held() != Held::ref && head->held() != Held::vec && head->held() != Held::fork;
  lua_pushstring(lua, like_a_table ? "table" : luaL_typename(lua, 1));
  return 1;
}

/// Returns how many there were.
Int copy_entries(lua_State* lua, int from, int to) {
  Int count = 0;
  for (lua_pushnil(lua); lua_next(lua, from) != 0; ++count) {
    lua_pushvalue(lua, -2);
    lua_insert(lua, -2);
    lua_rawset(lua, to);
  }
  return count;
}

/// In the place of the table on top of the stack.
void push_shallow_copy(lua_State* lua) {
  lua_newtable(lua);
  copy_entries(lua, lua_gettop(lua) - 1, lua_gettop(lua));
  lua_replace(lua, -2);
}

/// Goes through a copy of the table and of the shared one behind it, so that the script never holds the shared one.
int pairs_with_shared(lua_State* lua) {
  lua_settop(lua, 1);
  luaL_getmetafield(lua, 1, "__index");
  Vm::of(lua).push(lua, Kept::globals);
  lua_getfield(lua, -1, "pairs");
  lua_newtable(lua);
  charge(lua, copy_entries(lua, 2, 5));
  charge(lua, copy_entries(lua, 1, 5));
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
  has_ordinary_lua(lua) ? wrap(lua, "rawlen", raw_length) : wrap(lua, "setmetatable", refuse_collectors_keys);
  wrap(lua, "tonumber", metered);
  set_functions(lua, {{"tostring", guarded<to_text>}, {"type", type_name}});
}

/// Lua looks here for the name of a function that was given a bad argument, if the call did not name it.
void list_as_loaded(lua_State* lua, const char* name) {
  if (!has_ordinary_lua(lua)) return;
  luaL_getsubtable(lua, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
  lua_pushvalue(lua, -2);
  lua_setfield(lua, -2, name);
  lua_pop(lua, 1);
}

void open_module(lua_State* lua, const char* name, lua_CFunction open, void (*mend)(lua_State*)) {
  lua_pushcfunction(lua, open);
  lua_call(lua, 0, 1);
  mend(lua);
  list_as_loaded(lua, name);
  publish_read_only(lua, name);
}

}  // namespace

void open_library(lua_State* lua) {
  open_base(lua);
  list_as_loaded(lua, LUA_GNAME);
  open_ordered_iteration(lua);
  open_protected_calls(lua);
  if (has_ordinary_lua(lua)) open_load(lua);
  open_module(lua, "coroutine", luaopen_coroutine, mend_coroutine);
  open_module(lua, "math", luaopen_math, mend_math);
  open_module(lua, "string", luaopen_string, mend_string);
  open_module(lua, "table", luaopen_table, mend_table);
  open_module(lua, "utf8", luaopen_utf8, mend_utf8);
}

void push_environment_metatable(lua_State* lua, int environment, const ScriptFile& file) {
  Vm& vm = Vm::of(lua);
  lua_Integer hidden = 0;
  if (lua_getmetatable(lua, environment) != 0) {
    lua_rawgeti(lua, -1, 1);
    hidden = lua_tointeger(lua, -1);
    lua_pop(lua, 2);
  }
  for (std::size_t bit = 0; bit < newer_globals.size(); ++bit) {
    if (file.survey.claims(newer_globals[bit])) hidden |= lua_Integer{1} << bit;
  }
  vm.push(lua, Kept::environment_metatables);
  if (lua_rawgeti(lua, -1, hidden) == LUA_TNIL) {
    const Budget::Exemption exempt(vm.budget);
    lua_pop(lua, 1);
    push_locked_metatable(lua, "table", {{"__pairs", guarded<pairs_with_shared>}});
    lua_pushinteger(lua, hidden);
    lua_rawseti(lua, -2, 1);
    vm.push(lua, Kept::globals);
    push_shallow_copy(lua);
    for (std::size_t bit = 0; bit < newer_globals.size(); ++bit) {
      lua_pushnil(lua);
      (hidden >> bit & 1) != 0 ? lua_setfield(lua, -2, newer_globals[bit]) : lua_pop(lua, 1);
    }
    lua_setfield(lua, -2, "__index");
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, -3, hidden);
  }
  lua_remove(lua, -2);
}

void publish_read_only(lua_State* lua, const char* name) {
  const int real = lua_gettop(lua);
  Vm::of(lua).push(lua, Kept::read_only);
  lua_newtable(lua);
  push_locked_metatable(lua, "table", {{"__newindex", refuse_write}, {"__pairs", guarded<pairs_with_shared>}});
  lua_pushvalue(lua, real);
  lua_setfield(lua, -2, "__index");
  lua_setmetatable(lua, -2);
  lua_pushvalue(lua, -1);
  lua_setfield(lua, real - 1, name);
  lua_pushvalue(lua, real);
  lua_rawset(lua, -3);
  lua_pop(lua, 2);
}

bool is_withheld(std::string_view global) {
  constexpr std::array<std::string_view, 8> withheld{"io",       "os",     "debug",          "package",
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

int metered_call(lua_State* lua) {
  for (int index = lua_gettop(lua); index > 0; --index) {
    if (lua_type(lua, index) == LUA_TSTRING) charge(lua, Int(lua_rawlen(lua, index)) / Budget::bytes_per_step);
  }
  const int results = call_original(lua);
  charge(lua, results);
  return results;
}

}  // namespace troupe::detail::script
