// The modules that are built in, and what they have in common. Each `open` fills the table on top of the stack.
#pragma once

#include <troupe/detail/datum.hpp>

#include "script/bindings/api.hpp"
#include "script/sandbox/library.hpp"

namespace troupe::detail::script {

void open_store(lua_State* lua);
void open_data(lua_State* lua);
void open_map(lua_State* lua);
void open_music(lua_State* lua);
void open_physics(lua_State* lua);
void open_text(lua_State* lua);
void open_window(lua_State* lua);

/// The global `sound`.
int play_sound(lua_State* lua);

template <IsRecord T>
T options_at(lua_State* lua, int index) {
  AnyRecord options(type_of<T>());
  read_fields(lua, index, options);
  return *options.as<T>();
}

/// Leaves a table to push_inner(table).
template <class PushInner>
void push_datum(lua_State* lua, const Datum& datum, PushInner push_inner) {
  const auto push = [&]<class T>(const T& value) {
    if constexpr (std::is_same_v<T, std::monostate>) {
      lua_pushnil(lua);
    } else if constexpr (requires { value.get(); }) {
      push_inner(*value);
    } else {
      push_value(lua, value);
    }
  };
  std::visit(push, datum.value);
}

/// Leaves each value to push_item(lua, datum).
template <class PushItem>
void push_table(lua_State* lua, const Datum::Table& table, PushItem push_item) {
  lua_newtable(lua);
  for (const auto& [key, datum] : table) {
    std::visit([&](const auto& held) { push_value(lua, held); }, key);
    push_item(lua, datum);
    lua_rawset(lua, -3);
  }
}

/// Of tables that are the script's own to change.
inline void push_fresh_copy(lua_State* lua, const Datum& datum) {
  need_stack(lua);
  push_datum(lua, datum, [&](const Datum::Table& table) { push_table(lua, table, push_fresh_copy); });
}

}  // namespace troupe::detail::script
