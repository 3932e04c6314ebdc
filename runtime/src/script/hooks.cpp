// How a turn calls into a script.
#include "script/api.hpp"
#include "script/values.hpp"

namespace troupe::detail::script {
namespace {

Machine& machine_for(Turn& turn, const ScriptKind& kind) {
  if (!turn.vm) [[unlikely]] {
    turn.vm = std::make_unique<Machine>(*kind.scripts, turn.store.limits());
  }
  auto& machine = static_cast<Machine&>(*turn.vm);
  machine.turn = &turn;
  return machine;
}

void call_hook(Self me, void* kind, const char* name) {
  const ScriptCall call(turn_of(me), *static_cast<ScriptKind*>(kind));
  if (lua_getfield(call.lua, -1, name) != LUA_TNIL) call.machine.call(0, 0);
}

bool handle(Self me, void* kind, const RecordType& type, void* message, bool with_sender) {
  const ScriptCall call(turn_of(me), *static_cast<ScriptKind*>(kind));
  lua_State* lua = call.lua;
  if (lua_getfield(lua, -1, "on") != LUA_TTABLE) return false;
  // The copy stays on the stack below the call, so that it is still there to be read back.
  const RecordProxy& copy = push_record(lua, {type, message}, RecordProxy::Place::message);
  lua_pushstring(lua, type.name().c_str());
  if (lua_rawget(lua, -3) == LUA_TNIL) return false;
  lua_pushvalue(lua, -2);
  if (with_sender) push_value(lua, sender_to(me));
  call.machine.call(with_sender ? 2 : 1, 1);
  if (copy.edited) type.assign(message, copy.own_data());
  return lua_isboolean(lua, -1) && lua_toboolean(lua, -1) != 0;
}

}  // namespace

ScriptCall::ScriptCall(Turn& turn, const ScriptKind& kind) : machine(machine_for(turn, kind)), lua(machine.main) {
  std::unique_ptr<ScriptState>& instance = turn.object().script;
  if (!instance) instance = std::make_unique<Instance>(lua);
  const auto behaviour = static_cast<std::size_t>(&turn.behaviour() - turn.kind().behaviours.data());
  machine.enter(static_cast<Instance&>(*instance), behaviour, turn.spent.steps);
  try {
    machine.push_environment(*kind.file);
  } catch (const Error&) {
    machine.budget.end_call();
    throw;
  }
}

void call_start(Self me, void* kind) { call_hook(me, kind, "start"); }
void call_tick(Self me, void* kind) { call_hook(me, kind, "tick"); }
void call_stop(Self me, void* kind) { call_hook(me, kind, "stop"); }

std::unique_ptr<Routine> call_run(Self me, void* kind) {
  const ScriptCall call(turn_of(me), *static_cast<ScriptKind*>(kind));
  return lua_getfield(call.lua, -1, "run") == LUA_TNIL ? nullptr : make_sequence(call.lua, 0);
}

bool call_handler(Self me, void* kind, const RecordType& type, void* message) {
  return handle(me, kind, type, message, false);
}

bool call_handler_with_sender(Self me, void* kind, const RecordType& type, void* message) {
  return handle(me, kind, type, message, true);
}

}  // namespace troupe::detail::script
