// `pcall`, `xpcall` and coroutines, none of which can hold on to a script that has overrun its budget.
#include "script/library/library.hpp"

namespace troupe::detail::script {
namespace {

/// A coroutine takes a kilobyte.
constexpr Int steps_per_coroutine = 200;
constexpr int deepest_closing = 8;

void stop_if_overrun(lua_State* lua) {
  if (Machine::of(lua).budget.overrun()) Budget::stop_script(lua);
}

/// Above the first `kept` values, the stack has `true` and then the results or the error.
int finish_protected(lua_State* lua, int status, lua_KContext kept) {
  stop_if_overrun(lua);
  if (status > LUA_YIELD) {
    lua_pushboolean(lua, 0);
    lua_replace(lua, static_cast<int>(kept) + 1);
  }
  return lua_gettop(lua) - static_cast<int>(kept);
}

int protected_call(lua_State* lua) {
  luaL_checkany(lua, 1);
  lua_pushboolean(lua, 1);
  lua_insert(lua, 1);
  return finish_protected(lua, lua_pcallk(lua, lua_gettop(lua) - 2, LUA_MULTRET, 0, 0, finish_protected), 0);
}

/// Lua would run the script's handler for an overrun with the hook that stops it switched off.
int handle_unless_overrun(lua_State* lua) {
  if (Machine::of(lua).budget.overrun()) return 1;
  lua_pushvalue(lua, lua_upvalueindex(1));
  lua_insert(lua, 1);
  lua_call(lua, 1, 1);
  return 1;
}

int protected_call_with_handler(lua_State* lua) {
  luaL_checktype(lua, 2, LUA_TFUNCTION);
  lua_pushvalue(lua, 2);
  lua_pushcclosure(lua, handle_unless_overrun, 1);
  lua_copy(lua, 1, 2);
  lua_replace(lua, 1);
  lua_pushboolean(lua, 1);
  lua_insert(lua, 2);
  return finish_protected(lua, lua_pcallk(lua, lua_gettop(lua) - 3, LUA_MULTRET, 1, 1, finish_protected), 1);
}

int create_coroutine(lua_State* lua) {
  charge(lua, steps_per_coroutine);
  return call_original(lua);
}

/// For `resume` and `close`.
int enter_coroutine(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTHREAD);
  struct Return {
    ~Return() { machine.running = to; }
    Machine& machine;
    lua_State* to;
  };
  int results = 0;
  {
    const Return afterwards{Machine::of(lua), lua};
    afterwards.machine.running = lua_tothread(lua, 1);
    results = call_original(lua);
  }
  stop_if_overrun(lua);
  return results;
}

/// Lua 5.4.4 starts its count of nested C calls afresh in each `close`, so a chain of them could overflow the stack.
int close_coroutine(lua_State* lua) {
  struct Closing {
    ~Closing() { --depth; }
    int& depth;
  };
  const Closing until_return{++Machine::of(lua).coroutines_closing};
  if (until_return.depth > deepest_closing) return luaL_error(lua, "stack overflow: coroutines close each other");
  return enter_coroutine(lua);
}

/// Its upvalues are `resume` and the coroutine.
int resume_wrapped(lua_State* lua) {
  for (const int upvalue : {2, 1}) {
    lua_pushvalue(lua, lua_upvalueindex(upvalue));
    lua_insert(lua, 1);
  }
  lua_call(lua, lua_gettop(lua) - 1, LUA_MULTRET);
  return lua_toboolean(lua, 1) != 0 ? lua_gettop(lua) - 1 : lua_error(lua);
}

/// Its upvalues are `create` and `resume`.
int wrap_coroutine(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TFUNCTION);
  lua_pushvalue(lua, lua_upvalueindex(2));
  lua_pushvalue(lua, lua_upvalueindex(1));
  lua_pushvalue(lua, 1);
  lua_call(lua, 1, 1);
  lua_pushcclosure(lua, resume_wrapped, 2);
  return 1;
}

/// The main thread is shared and a sequence's is the runtime's to resume, so a script gets hold of neither.
bool in_own_coroutine(lua_State* lua) { return lua != Machine::of(lua).main && lua != Machine::of(lua).sequence; }

int yield_coroutine(lua_State* lua) {
  if (!in_own_coroutine(lua)) return luaL_error(lua, "there is no coroutine to yield from; a sequence uses wait()");
  return call_original(lua);
}

int running_coroutine(lua_State* lua) {
  if (in_own_coroutine(lua)) return call_original(lua);
  lua_pushnil(lua);
  lua_pushboolean(lua, 1);
  return 2;
}

int can_yield(lua_State* lua) {
  if (lua_gettop(lua) > 0 || in_own_coroutine(lua)) return call_original(lua);
  lua_pushboolean(lua, 0);
  return 1;
}

}  // namespace

void open_protected_calls(lua_State* lua) {
  set_functions(lua, {{"pcall", protected_call}, {"xpcall", protected_call_with_handler}});
}

void mend_coroutine(lua_State* lua) {
  wrap(lua, "create", create_coroutine);
  wrap(lua, "resume", enter_coroutine);
  wrap(lua, "close", close_coroutine);
  wrap(lua, "yield", yield_coroutine);
  wrap(lua, "running", running_coroutine);
  wrap(lua, "isyieldable", can_yield);
  lua_getfield(lua, -1, "create");
  lua_getfield(lua, -2, "resume");
  lua_pushcclosure(lua, wrap_coroutine, 2);
  lua_setfield(lua, -2, "wrap");
}

}  // namespace troupe::detail::script
