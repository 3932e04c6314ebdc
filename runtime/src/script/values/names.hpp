// What the string at a stack index names. Each answer is worked out once, and then comes from the VM's key cache.
#pragma once

#include "script/vm/vm.hpp"

namespace troupe::detail::script {

/// A var, a component or a built-in key of an object whose vars are these. It may be none of them.
Meaning meaning_in_self(lua_State* lua, const RecordType& vars, int index);
Meaning meaning_in_ref(lua_State* lua, int index);

/// Each throws Error, naming the nearest match, if there is no such thing.
const Field& field_named(lua_State* lua, const RecordType& type, int index);
const RecordType& message_named(lua_State* lua, int index);
const RecordType& component_named(lua_State* lua, int index);

}  // namespace troupe::detail::script
