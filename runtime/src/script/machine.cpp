#include "script/machine.hpp"

#include <fmt/format.h>

#include "records/fields.hpp"
#include "script/api.hpp"
#include "script/failure.hpp"
#include "script/library/library.hpp"
#include "turn/spending.hpp"

namespace troupe::detail::script {
namespace {

/// The message handler lies at the bottom of the main thread's stack, for every call.
constexpr int handler_index = 1;

/// Marks the time in which the top of a file runs. A script may catch a module's error and go on.
class FileRunning {
 public:
  FileRunning(Machine& machine, const ScriptFile& file) : machine_(machine) { machine.files_running.push_back(&file); }
  FileRunning(const FileRunning&) = delete;
  FileRunning& operator=(const FileRunning&) = delete;
  ~FileRunning() { machine_.files_running.pop_back(); }

 private:
  Machine& machine_;
};

}  // namespace

Instance::Instance(lua_State* lua) : lua_(lua) {
  lua_createtable(lua, 1, 0);
  table_ = luaL_ref(lua, LUA_REGISTRYINDEX);
}

Machine::Machine(const Scripts& loaded, const Limits& limits, Loader* declarations)
    : scripts(loaded), loader(declarations), budget(*this, limits), main(budget.open_state()), running(main) {
  *static_cast<Machine**>(lua_getextraspace(main)) = this;
  for (int& reference : kept_) {
    lua_newtable(main);
    reference = luaL_ref(main, LUA_REGISTRYINDEX);
  }
  push(main, Kept::globals);
  open_library(main);
  open_api(main);
  lua_settop(main, 0);
  lua_pushcfunction(main, note_failure);
  budget.push_meter(main);
}

void Machine::fail_at_top_of_file() {
  fail("the top of a file only declares and defines: it has no self, world or output; move this into start()");
}

Problem Machine::running_at() const { return budget.in_call() ? problem_at(running, "") : Problem(); }

void Machine::enter(Instance& callee, std::size_t behaviour_index, Int& steps) {
  instance = &callee;
  environment_key_ = 2 * static_cast<lua_Integer>(behaviour_index) + 1;
  running = main;
  sequence = nullptr;
  lua_settop(main, Budget::meter_index);
  if (std::exchange(has_cursors, false)) {
    lua_newtable(main);
    keep(main, Kept::cursors);
  }
  budget.begin_call(callee.account, steps);
}

void Machine::push_chunk(lua_State* lua, const ScriptFile& file) {
  push(lua, Kept::chunks);
  if (lua_rawgetp(lua, -1, &file) == LUA_TNIL) {
    lua_pop(lua, 1);
    // Whether an object is the first of its host to need the file is chance, so it must not pay for this.
    const Budget::Exemption exempt(budget);
    if (luaL_loadbufferx(lua, file.bytecode.data(), file.bytecode.size(), "", "b") != LUA_OK) throw std::bad_alloc();
    budget.connect(lua);
    lua_pushvalue(lua, -1);
    lua_rawsetp(lua, -3, &file);
  }
  lua_remove(lua, -2);
}

void Machine::push_environment(const ScriptFile& file) {
  instance->push(main);
  if (lua_rawgeti(main, -1, environment_key_) != LUA_TNIL) [[likely]] {
    return;
  }
  lua_createtable(main, 0, 4);
  lua_newtable(main);
  lua_setfield(main, -2, "on");
  lua_pushvalue(main, -1);
  lua_setfield(main, -2, "_G");
  push(main, Kept::environment_metatable);
  lua_setmetatable(main, -2);
  lua_getfield(main, -1, "self");  // The most used of the shared globals is worth the last free place in the table.
  lua_setfield(main, -2, "self");
  lua_pushvalue(main, -1);
  lua_rawseti(main, -4, environment_key_);

  push_chunk(main, file);
  lua_pushvalue(main, -2);
  const FileRunning until_return(*this, file);
  call(1, 0);
}

void Machine::require(lua_State* lua, const ScriptFile& file) {
  instance->push(lua);
  const int owner = lua_gettop(lua);
  if (lua_rawgeti(lua, owner, environment_key_ + 1) == LUA_TNIL) {
    lua_newtable(lua);
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, owner, environment_key_ + 1);
  }
  const int modules = lua_gettop(lua);
  if (lua_rawgetp(lua, modules, &file) != LUA_TNIL) return;
  if (const auto again = std::ranges::find(files_running, &file); again != files_running.end()) {
    const auto circle = names_of(std::vector(again, files_running.end()), &ScriptFile::module_name);
    fail("`require` goes round in a cycle: {} requires {}", fmt::join(circle, " requires "), file.module_name);
  }

  const FileRunning until_return(*this, file);
  push_chunk(lua, file);
  lua_rawgeti(lua, owner, environment_key_);
  push_text(lua, file.module_name);
  lua_call(lua, 2, 1);
  if (lua_isnil(lua, -1)) lua_pushboolean(lua, 1);
  lua_pushvalue(lua, -1);
  lua_rawsetp(lua, modules, &file);
}

int Machine::note_failure(lua_State* lua) {
  of(lua).failure_ = problem_from_error(lua);
  return 1;
}

void Machine::call(int arguments, int results) {
  if (lua_pcall(main, arguments, results, handler_index) != LUA_OK || budget.overrun()) throw_failure(main);
}

void Machine::throw_failure(lua_State* thread) {
  std::optional<Problem> noted = std::exchange(failure_, std::nullopt);
  if (budget.overrun()) throw Error({budget.take_overrun()});
  throw Error({thread == main && noted ? std::move(*noted) : problem_from_error(thread)});
}

void raise(lua_State* lua, const std::exception& error) {
  if (dynamic_cast<const LimitError*>(&error) != nullptr) Machine::of(lua).budget.exceed(error.what());
  const auto* known = dynamic_cast<const Error*>(&error);
  luaL_where(lua, 1);
  push_text(lua, known != nullptr ? known->problems().front().message : error.what());
  lua_concat(lua, 2);
  lua_error(lua);
  std::terminate();
}

}  // namespace troupe::detail::script
