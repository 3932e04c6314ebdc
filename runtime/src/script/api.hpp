// The globals that Troupe adds to Lua. Each function here adds its part to the table on top of the stack.
#pragma once

#include "script/machine.hpp"

namespace troupe::detail::script {

void open_api(lua_State* lua);

void open_declarations(lua_State* lua);
void open_self(lua_State* lua);
void open_world(lua_State* lua);
void open_sequences(lua_State* lua);
void open_testing(lua_State* lua);

/// A sequence that calls the function on the stack, with the arguments above it. Pops them.
std::unique_ptr<Routine> make_sequence(lua_State* lua, int arguments);

/// What a script kind's hooks are given as their state.
struct ScriptKind {
  std::shared_ptr<const Scripts> scripts;
  const ScriptFile* file;
  std::string test;  ///< The test that is this kind's sequence, if any.
};

/// Begins a call into the behaviour that the turn has got to, and pushes its environment.
class ScriptCall {
 public:
  ScriptCall(Turn& turn, const ScriptKind& kind);
  ScriptCall(const ScriptCall&) = delete;
  ScriptCall& operator=(const ScriptCall&) = delete;
  ~ScriptCall() { machine.budget.end_call(); }

  Machine& machine;
  lua_State* const lua;
};

/// What a declaration's hooks are set to.
void call_start(Self me, void* kind);
void call_tick(Self me, void* kind);
void call_stop(Self me, void* kind);
std::unique_ptr<Routine> call_run(Self me, void* kind);
std::unique_ptr<Routine> call_test(Self me, void* kind);
bool call_handler(Self me, void* kind, const RecordType& type, void* message);
/// Making a ref costs more than the rest of a call, so only handlers that take a sender get one.
bool call_handler_with_sender(Self me, void* kind, const RecordType& type, void* message);

}  // namespace troupe::detail::script
