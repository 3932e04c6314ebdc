// Lua's standard library, made safe to share and to hand to strangers: read-only, counted against the budget, with no
// way out of the sandbox, and the same in every run.
#pragma once

#include "script/machine.hpp"

namespace troupe::detail::script {

/// Adds it all to the table of globals on top of the stack.
void open_library(lua_State* lua);

/// Pops a table, and sets a read-only view of it in the table below.
void publish_read_only(lua_State* lua, const char* name);
/// True for the standard globals that scripts do not get.
bool is_withheld(std::string_view global);
/// As `tostring`, but with no addresses.
void push_as_text(lua_State* lua, int index);

// Each of these mends, or adds to, the table on top of the stack.
void open_ordered_iteration(lua_State* lua);
void open_protected_calls(lua_State* lua);
void mend_coroutine(lua_State* lua);
void mend_math(lua_State* lua);
void mend_string(lua_State* lua);
void mend_table(lua_State* lua);
void mend_utf8(lua_State* lua);

inline void charge(lua_State* lua, Int steps) { Machine::of(lua).budget.charge(lua, steps); }

/// Replaces a function of the table on top of the stack. The wrapper can reach the old one with call_original.
void wrap(lua_State* lua, const char* name, lua_CFunction wrapper);
inline int call_original(lua_State* lua) { return lua_tocfunction(lua, lua_upvalueindex(1))(lua); }
/// A wrapper that charges for the strings that go in, and for the values that come out.
int metered(lua_State* lua);

}  // namespace troupe::detail::script
