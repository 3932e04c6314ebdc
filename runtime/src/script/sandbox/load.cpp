// `load`, for text alone. What it compiles is rewritten as a file is, and so runs on the same meter.
#include "script/sandbox/library.hpp"
#include "script/vm/compiler.hpp"

namespace troupe::detail::script {
namespace {

constexpr Int steps_per_chunk = 500;
constexpr Int steps_per_letter = 4;

/// Joins what the reader, which is the first argument, returns.
int read_pieces(lua_State* lua) {
  luaL_Buffer whole;
  luaL_buffinit(lua, &whole);
  for (;; luaL_addvalue(&whole)) {
    charge(lua, 1);
    lua_pushvalue(lua, 1);
    lua_call(lua, 0, 1);
    if (!lua_isnil(lua, -1) && lua_isstring(lua, -1) == 0)
      return luaL_error(lua, "reader function must return a string");
    if (lua_isnil(lua, -1) || text_at(lua, -1).empty()) break;
  }
  lua_pop(lua, 1);
  luaL_pushresult(&whole);
  return 1;
}

/// Pushes the compiled text, or else why there is none and returns false.
bool push_compiled(lua_State* lua, std::string_view text, const char* name) {
  charge(lua, steps_per_chunk + steps_per_letter * std::ssize(text));
  const Budget::Shelter sheltered(Vm::of(lua).budget);
  const Compiled compiled = compile(text, name, make_all_repeatable);
  if (!compiled.error.empty()) {
    push_text(lua, compiled.error);
    return false;
  }
  // Its constants are the object's own, so the next audit must come the sooner.
  Vm::of(lua).budget.note_copy(std::ssize(compiled.bytecode));
  return luaL_loadbufferx(lua, compiled.bytecode.data(), compiled.bytecode.size(), "", "b") == LUA_OK;
}

int refuse_chunk(lua_State* lua) {
  if (Vm::of(lua).budget.overrun()) throw Overrun();
  lua_pushnil(lua);
  lua_insert(lua, -2);
  return 2;
}

int load_text(lua_State* lua) {
  Vm& vm = Vm::of(lua);
  const bool own_environment = lua_isnone(lua, 4);
  const char* mode = luaL_optstring(lua, 3, "bt");
  const char* name = luaL_optstring(lua, 2, lua_isstring(lua, 1) != 0 ? lua_tostring(lua, 1) : "=(load)");
  lua_settop(lua, 4);
  if (lua_isstring(lua, 1) == 0) {
    luaL_checktype(lua, 1, LUA_TFUNCTION);
    const std::size_t files_running = vm.files_running.size();
    lua_pushcfunction(lua, guarded<read_pieces>);
    lua_pushvalue(lua, 1);
    const int status = lua_pcall(lua, 1, 1, 0);
    vm.files_running.resize(files_running);
    if (status != LUA_OK) return refuse_chunk(lua);
    lua_replace(lua, 1);
  }
  const std::string_view text = text_at(lua, 1);
  if (!text.starts_with(LUA_SIGNATURE[0]) && std::string_view(mode).find('t') == std::string_view::npos) {
    lua_pushfstring(lua, "attempt to load a text chunk (mode is '%s')", mode);
    return refuse_chunk(lua);
  }
  if (!push_compiled(lua, text, name)) return refuse_chunk(lua);
  if (own_environment) {
    vm.instance->push(lua);
    lua_rawgeti(lua, -1, vm.environment_key);
    lua_replace(lua, 4);
    lua_pop(lua, 1);
  }
  lua_pushvalue(lua, 4);
  vm.bind_chunk(lua);
  return 1;
}

}  // namespace

void open_load(lua_State* lua) { set_functions(lua, {{"load", guarded<load_text>}}); }

}  // namespace troupe::detail::script
