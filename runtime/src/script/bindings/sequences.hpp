// What the calls that wait have in common.
#pragma once

#include "script/bindings/api.hpp"

namespace troupe::detail::script {

/// Throws Error unless the caller is a sequence, and can wait.
Turn& waiting_turn(lua_State* lua, const char* call);

/// Leaves the sequence, through any coroutines of the script's own, until the turn in which its wait ends.
inline int suspend(lua_State* lua, lua_KFunction then = nullptr, lua_KContext context = 0) {
  Vm::of(lua).suspending = true;
  return lua_yieldk(lua, 0, context, then);
}

/// For `suspend`: the function goes on where the wait left off.
template <int (*Function)(lua_State*)>
int continued(lua_State* lua, int /*status*/, lua_KContext /*context*/) {
  return guarded<Function>(lua);
}

inline Tick timeout_at(lua_State* lua, int index) {
  return lua_isnoneornil(lua, index) ? forever : read_value<Int>(lua, index, "the timeout");
}

/// The form of `receive` that takes a table.
int receive_filtered(lua_State* lua);
int cancel_fork(lua_State* lua);
void open_conversations(lua_State* lua);

}  // namespace troupe::detail::script
