// Where an object's Lua values lie, so that they can be on their way from memory while the object before it plays.
#pragma once

#include <array>

#include <lua.h>

namespace troupe::detail::script {

/// A call follows a chain of a dozen small blocks, none of which a crowd keeps in the cache. These are only hints: one
/// that has gone stale does no harm.
class Landmarks {
 public:
  /// Notes the table, and its functions and those of the tables in it, as many as there is room for.
  void note_table(lua_State* lua, int table, int depth);
  void fetch_ahead() const;

 private:
  void note(const void* block);

  std::array<const void*, 11> blocks_{};
};

}  // namespace troupe::detail::script
