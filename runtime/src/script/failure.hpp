// Turns a script's failure into a Problem: file, line, source, traceback and the nearest match.
#pragma once

#include <lua.h>

#include "script/scripts.hpp"

namespace troupe::detail::script {

/// At the innermost script line of the thread. It allocates nothing in Lua, so the allocator may call it.
Problem problem_at(lua_State* thread, std::string message);

/// For the error value on top of the thread's stack.
Problem problem_from_error(lua_State* thread);

/// The innermost script file of the thread, or null.
const ScriptFile* calling_file(lua_State* thread);

}  // namespace troupe::detail::script
