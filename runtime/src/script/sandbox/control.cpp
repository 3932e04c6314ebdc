// `pcall`, `xpcall` and coroutines. None can hold on to a script that has overrun its budget, and each puts right what
// an error has left undone, since that runs no destructors on its way.
#include "script/sandbox/library.hpp"

namespace troupe::detail::script {
namespace {

/// A coroutine takes a kilobyte.
constexpr Int steps_per_coroutine = 200;
constexpr int deepest_closing = 8;

void stop_if_overrun(lua_State* lua) {
  Budget& budget = Vm::of(lua).budget;
  if (!budget.overrun()) return;
  lua_settop(lua, 0);
  budget.push_stop(lua);
  lua_error(lua);
}

/// Above the first `Below` values, the stack has `true` and then the results or the error.
template <int Below>
int finish_protected(lua_State* lua, int status, lua_KContext files_running) {
  stop_if_overrun(lua);
  if (status > LUA_YIELD) {
    Vm::of(lua).files_running.resize(std::min(Vm::of(lua).files_running.size(), std::size_t(files_running)));
    lua_pushboolean(lua, 0);
    lua_replace(lua, Below + 1);
  }
  return lua_gettop(lua) - Below;
}

/// With one value below, that is the message handler.
template <int Below>
int call_protected(lua_State* lua) {
  const lua_KContext files_running = std::ssize(Vm::of(lua).files_running);
  const int arguments = lua_gettop(lua) - Below - 2;
  const int status = lua_pcallk(lua, arguments, LUA_MULTRET, Below, files_running, finish_protected<Below>);
  return finish_protected<Below>(lua, status, files_running);
}

int protected_call(lua_State* lua) {
  luaL_checkany(lua, 1);
  lua_pushboolean(lua, 1);
  lua_insert(lua, 1);
  return call_protected<0>(lua);
}

/// Lua would run the script's handler for an overrun with the hook that stops it switched off.
int handle_unless_overrun(lua_State* lua) {
  if (Vm::of(lua).budget.overrun()) return 1;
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
  return call_protected<1>(lua);
}

int create_coroutine(lua_State* lua) {
  charge(lua, steps_per_coroutine);
  return call_original(lua);
}

lua_State* coroutine_argument(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTHREAD);
  return lua_tothread(lua, 1);
}

/// Lua takes such a coroutine for suspended, but it belongs to its sequence, like one that has resumed another.
bool is_in_wait(lua_State* coroutine) { return stamp_of(coroutine).note != 0; }

/// Returns what `run` does, which must raise no error in this thread.
template <class Run>
int inside(lua_State* lua, lua_State* coroutine, Run run) {
  Vm& vm = Vm::of(lua);
  lua_State* const waiter = vm.waiter;
  const std::size_t files_running = vm.files_running.size();
  vm.running = coroutine;
  if (waiter == lua && lua_isyieldable(lua) != 0 && has_ordinary_lua(lua)) vm.waiter = coroutine;
  const int status = run();
  vm.running = lua;
  vm.waiter = waiter;
  vm.files_running.resize(files_running);
  stop_if_overrun(lua);
  return status;
}

int close_inside(lua_State* lua, lua_State* coroutine) {
  // Lua 5.4.4 starts its count of nested C calls afresh in each close, so a chain of them could overflow the stack.
  int& depth = Vm::of(lua).coroutines_closing;
  if (depth == deepest_closing) return luaL_error(lua, "stack overflow: coroutines close each other");
  return inside(lua, coroutine, [&] {
    ++depth;
    const int status = lua_resetthread(coroutine);
    --depth;
    return status;
  });
}

/// What `resume` and the function from `wrap` make of a coroutine's results, or of its error if their count is -1.
using Finish = int (*)(lua_State* lua, lua_State* coroutine, int results);

int refuse_resume(lua_State* lua, const char* why) {
  lua_pushstring(lua, why);
  return -1;
}

/// The coroutine is the first value on the stack, and its arguments are the rest.
template <Finish Then>
int resume_first(lua_State* lua) {
  lua_State* coroutine = lua_tothread(lua, 1);
  const int arguments = lua_gettop(lua) - 1;
  if (is_in_wait(coroutine)) return Then(lua, nullptr, refuse_resume(lua, "cannot resume non-suspended coroutine"));
  if (lua_checkstack(coroutine, arguments) == 0)
    return Then(lua, nullptr, refuse_resume(lua, "too many arguments to resume"));
  lua_xmove(lua, coroutine, arguments);
  int results = 0;
  const int status = inside(lua, coroutine, [&] { return lua_resume(coroutine, lua, arguments, &results); });
  if (status == LUA_YIELD && Vm::of(lua).suspending) {
    stamp_of(coroutine).note = 1;
    return lua_yieldk(lua, 0, 0, [](lua_State* thread, int /*status*/, lua_KContext /*context*/) {
      stamp_of(lua_tothread(thread, 1)).note = 0;
      return resume_first<Then>(thread);
    });
  }
  if (status <= LUA_YIELD && lua_checkstack(lua, results + 2) == 0) {
    lua_pop(coroutine, results);
    return Then(lua, nullptr, refuse_resume(lua, "too many results to resume"));
  }
  lua_xmove(coroutine, lua, status > LUA_YIELD ? 1 : results);
  return Then(lua, coroutine, status > LUA_YIELD ? -1 : results);
}

int finish_resume(lua_State* lua, lua_State* /*coroutine*/, int results) {
  lua_pushboolean(lua, results >= 0 ? 1 : 0);
  lua_replace(lua, 1);
  return lua_gettop(lua);
}

int finish_wrapped(lua_State* lua, lua_State* coroutine, int results) {
  if (results >= 0) return results;
  if (!has_ordinary_lua(lua)) return lua_error(lua);
  if (coroutine != nullptr && lua_status(coroutine) > LUA_YIELD) {
    close_inside(lua, coroutine);
    lua_xmove(coroutine, lua, 1);
  }
  if (lua_type(lua, -1) == LUA_TSTRING) {
    luaL_where(lua, 1);
    lua_insert(lua, -2);
    lua_concat(lua, 2);
  }
  return lua_error(lua);
}

int resume_coroutine(lua_State* lua) {
  coroutine_argument(lua);
  return resume_first<finish_resume>(lua);
}

/// Its first upvalue is the coroutine.
int resume_wrapped(lua_State* lua) {
  lua_pushvalue(lua, lua_upvalueindex(1));
  lua_insert(lua, 1);
  return resume_first<finish_wrapped>(lua);
}

int wrap_coroutine(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TFUNCTION);
  charge(lua, steps_per_coroutine);
  lua_State* coroutine = lua_newthread(lua);
  lua_pushvalue(lua, 1);
  lua_xmove(lua, coroutine, 1);
  lua_pushnil(lua);  // An audit prices each upvalue, and recordings hold that there are two.
  lua_pushcclosure(lua, resume_wrapped, 2);
  return 1;
}

int coroutine_status(lua_State* lua) {
  if (!is_in_wait(coroutine_argument(lua))) return call_original(lua);
  lua_pushliteral(lua, "normal");
  return 1;
}

/// Its upvalue is Lua's own `status`.
int close_coroutine(lua_State* lua) {
  lua_State* coroutine = coroutine_argument(lua);
  coroutine_status(lua);
  if (text_at(lua, -1) != "dead" && text_at(lua, -1) != "suspended") {
    return luaL_error(lua, "cannot close a %s coroutine", lua_tostring(lua, -1));
  }
  const bool clean = close_inside(lua, coroutine) == LUA_OK;
  lua_pushboolean(lua, clean ? 1 : 0);
  if (!clean) lua_xmove(coroutine, lua, 1);
  return clean ? 1 : 2;
}

/// The main thread is shared and a sequence's is the runtime's to resume, so a script gets hold of neither.
bool in_own_coroutine(lua_State* lua) { return lua != Vm::of(lua).main && lua != Vm::of(lua).sequence; }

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
  lua_getfield(lua, -1, "status");
  lua_setfield(lua, -2, "close");
  wrap(lua, "close", close_coroutine);
  wrap(lua, "status", coroutine_status);
  wrap(lua, "create", guarded<create_coroutine>);
  wrap(lua, "yield", yield_coroutine);
  wrap(lua, "running", running_coroutine);
  wrap(lua, "isyieldable", can_yield);
  set_functions(lua, {{"resume", resume_coroutine}, {"wrap", guarded<wrap_coroutine>}});
}

}  // namespace troupe::detail::script
