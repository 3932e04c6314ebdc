// One Lua state. Each host has its own, which only the thread that is running the host may touch (or the commit).
//
// The objects of a host share the state, but no Lua value that could carry anything from one to another: each has its
// own run of its files, in its own environments, and all that they have in common is read-only.
#pragma once

#include <array>

#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>

#include "base/fail.hpp"
#include "script/budget.hpp"
#include "script/glossary.hpp"
#include "script/scripts.hpp"
#include "turn/turn.hpp"

namespace troupe::detail::script {

class Loader;

/// The machine's own values, in the registry.
enum class Kept : std::uint8_t {
  globals,
  environment_metatable,
  chunks,     ///< By file, as this machine comes to need them.
  refs,       ///< Weak. It makes equal refs one value.
  words,      ///< The set of strings in the glossary, which must stay where they are.
  cursors,    ///< Where `next` has got to in each table, in this call.
  read_only,  ///< The set of library tables.
  meter,
  ref_metatable,
  vec_metatable,
  record_metatable,
  owning_record_metatable,
  list_metatable,
  count
};

/// What one object keeps in a machine: a table of its environments, modules, sequences and list proxies.
class Instance final : public ScriptState {
 public:
  explicit Instance(lua_State* lua);
  Instance(const Instance&) = delete;
  Instance& operator=(const Instance&) = delete;
  ~Instance() override { luaL_unref(lua_, LUA_REGISTRYINDEX, table_); }

  void push(lua_State* lua) const { lua_rawgeti(lua, LUA_REGISTRYINDEX, table_); }

  Account account;

 private:
  lua_State* lua_;
  int table_;
};

class Machine final : public ScriptVm {
 public:
  /// While a scene loads, there is a loader to take the declarations.
  Machine(const Scripts& loaded, const Limits& limits, Loader* declarations = nullptr);
  Machine(const Machine&) = delete;
  Machine& operator=(const Machine&) = delete;
  ~Machine() override { lua_close(main); }

  Problem running_at() const override;

  static Machine& of(lua_State* lua) { return **static_cast<Machine**>(lua_getextraspace(lua)); }

  void push(lua_State* lua, Kept value) const { lua_rawgeti(lua, LUA_REGISTRYINDEX, kept_[std::size_t(value)]); }
  /// Pops the value.
  void keep(lua_State* lua, Kept value) const { lua_rawseti(lua, LUA_REGISTRYINDEX, kept_[std::size_t(value)]); }

  /// Both throw Error at the top of a file.
  Turn& my_turn() const {
    if (!files_running.empty()) fail_at_top_of_file();
    return *turn;
  }
  Self me() const { return Self(my_turn()); }

  /// Begins a call into one behaviour of an object.
  void enter(Instance& callee, std::size_t behaviour_index, Int& steps);
  /// Pushes the behaviour's environment, running its file first if that has yet to be done.
  void push_environment(const ScriptFile& file);
  /// Pushes what the module returns to this behaviour.
  void require(lua_State* lua, const ScriptFile& file);
  /// Calls the function below the arguments. Throws Error, with a traceback, if the script fails.
  void call(int arguments, int results);
  /// Throws what the script that has just failed in this thread is to be told.
  [[noreturn]] void throw_failure(lua_State* thread);

  /// Where the instance's table has the behaviour's environment. Its modules are at the next key.
  lua_Integer environment_key() const { return environment_key_; }

  const Scripts& scripts;
  Loader* const loader;
  Budget budget;
  lua_State* const main;
  lua_State* running;             ///< The main thread, or the coroutine that it has resumed.
  lua_State* sequence = nullptr;  ///< The thread that may wait.
  Turn* turn = nullptr;
  Instance* instance = nullptr;
  std::vector<const ScriptFile*> files_running;  ///< Those whose tops are, each required by the one before.
  Glossary glossary;
  std::vector<int> component_proxies;  ///< By record id: where the registry has `self.COMPONENT`, or 0.
  int coroutines_closing = 0;
  bool has_cursors = false;

 private:
  void push_chunk(lua_State* lua, const ScriptFile& file);
  static int note_failure(lua_State* lua);
  [[noreturn, gnu::noinline]] static void fail_at_top_of_file();

  std::array<int, std::size_t(Kept::count)> kept_{};
  lua_Integer environment_key_ = 0;
  std::optional<Problem> failure_;
};

/// Raises the message as a Lua error at the calling line.
[[noreturn]] void raise(lua_State* lua, const std::exception& error);

/// Lua's C++ build would swallow an exception's message, so every function that scripts call goes through this.
template <int (*Function)(lua_State*)>
int guarded(lua_State* lua) {
  try {
    return Function(lua);
  } catch (const std::exception& error) {
    raise(lua, error);
  }
}

using Functions = std::initializer_list<luaL_Reg>;

/// Adds the functions to the table on top of the stack.
inline void set_functions(lua_State* lua, Functions functions) {
  for (const auto& [name, function] : functions) {
    lua_pushcfunction(lua, function);
    lua_setfield(lua, -2, name);
  }
}

/// Pushes a metatable that scripts cannot get at.
inline void push_locked_metatable(lua_State* lua, const char* type_name, Functions functions) {
  lua_newtable(lua);
  set_functions(lua, functions);
  for (const char* key : {"__name", "__metatable"}) {
    lua_pushstring(lua, type_name);
    lua_setfield(lua, -2, key);
  }
}

inline void push_text(lua_State* lua, std::string_view text) { lua_pushlstring(lua, text.data(), text.size()); }

/// The value must be a string, or a number that may be turned into one.
inline std::string_view text_at(lua_State* lua, int index) {
  std::size_t size = 0;
  const char* text = lua_tolstring(lua, index, &size);
  return {text, size};
}

}  // namespace troupe::detail::script
