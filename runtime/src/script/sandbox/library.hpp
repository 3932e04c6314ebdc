// Lua's standard library, made safe to share and to hand to strangers: read-only, counted against the budget, with no
// way out of the sandbox, and the same in every run.
#pragma once

#include "script/vm/vm.hpp"

namespace troupe::detail::script {

/// Adds it all to the table of globals on top of the stack.
void open_library(lua_State* lua);

/// Pushes the metatable that puts the shared globals behind an environment in which the file is to run. A global that
/// is newer than the file may be is left out, if the file assigns its name or the environment lacks it already.
void push_environment_metatable(lua_State* lua, int environment, const ScriptFile& file);

/// Pops a table, and sets a read-only view of it in the table below.
void publish_read_only(lua_State* lua, const char* name);
/// True for the standard globals that scripts do not get.
bool is_withheld(std::string_view global);
/// As `tostring`, but with no addresses.
void push_as_text(lua_State* lua, int index);

// Each of these mends, or adds to, the table on top of the stack.
void open_ordered_iteration(lua_State* lua);
void open_protected_calls(lua_State* lua);
void open_load(lua_State* lua);
/// What source/rewriting.hpp puts in the place of `#`, `^` and the rest. These go among the intrinsics.
void open_operators(lua_State* lua);
void open_iteration_intrinsics(lua_State* lua);
void mend_coroutine(lua_State* lua);
void mend_math(lua_State* lua);
void mend_string(lua_State* lua);
void mend_table(lua_State* lua);
void mend_utf8(lua_State* lua);

/// A place after which the table has a nil, and at which it has none. Which one depends only on what the script did.
lua_Integer border_of(lua_State* lua, int table);
/// As luaL_len, with that in place of Lua's own choice.
lua_Integer length_of(lua_State* lua, int index);

inline bool has_ordinary_lua(lua_State* lua) { return Vm::of(lua).model.has_ordinary_lua(); }

/// Replaces a function of the table on top of the stack. The wrapper can reach the old one with call_original.
void wrap(lua_State* lua, const char* name, lua_CFunction wrapper);
inline int call_original(lua_State* lua) { return lua_tocfunction(lua, lua_upvalueindex(1))(lua); }
/// A wrapper that charges for the strings that go in, and for the values that come out.
int metered_call(lua_State* lua);
inline constexpr lua_CFunction metered = guarded<metered_call>;

}  // namespace troupe::detail::script
