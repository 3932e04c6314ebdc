#include "script/landmarks.hpp"

#include <algorithm>
#include <cstring>

#include "model/prefetch.hpp"

namespace troupe::detail::script {
namespace {

/// How Lua 5.4 begins a table.
struct TableHead {
  std::array<std::byte, 16> header;
  const void* array_part;
  const void* hash_part;
};

}  // namespace

void Landmarks::note(const void* block) {
  const auto place =
      std::ranges::find_if(blocks_, [&](const void* known) { return known == nullptr || known == block; });
  if (place != blocks_.end()) *place = block;
}

void Landmarks::note_table(lua_State* lua, int table, int depth) {
  constexpr int most_entries_seen = 8;
  constexpr int first_own_upvalue = 3;  // After the meter's two.
  TableHead head{};
  std::memcpy(&head, lua_topointer(lua, table), sizeof head);
  note(lua_topointer(lua, table));
  note(head.array_part != nullptr ? head.array_part : head.hash_part);
  const int top = lua_gettop(lua);
  lua_pushnil(lua);
  for (int seen = 0; seen < most_entries_seen && lua_next(lua, table) != 0; ++seen, lua_pop(lua, 1)) {
    if (lua_isfunction(lua, -1)) {
      note(lua_topointer(lua, -1));
      note(lua_upvalueid(lua, -1, first_own_upvalue));
    } else if (lua_istable(lua, -1) && depth > 0 && lua_rawequal(lua, -1, table) == 0) {
      note_table(lua, lua_gettop(lua), depth - 1);
    }
  }
  lua_settop(lua, top);
}

void Landmarks::fetch_ahead() const {
  for (const void* block : blocks_) prefetch(block, 2 * cache_line);
}

}  // namespace troupe::detail::script
