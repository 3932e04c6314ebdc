// How a turn calls into a script.
#include "script/bindings/api.hpp"
#include "script/sandbox/library.hpp"

namespace troupe::detail::script {
namespace {

/// What lies above the meter on the main thread's stack, for every call: the message handler, two of the VM's own
/// tables, and then some keys.
enum Fixture : int {
  handler = Budget::meter_index + 1,
  record_names,
  lent_message,
  on_key,
  start_key,
  tick_key,
  stop_key,
  run_key,
  globals_key,
  self_key
};
constexpr std::array fixed_keys{"on", "start", "tick", "stop", "run", "_G", "self"};

int note_failure(lua_State* lua) {
  let_error_speak(lua);
  Vm::of(lua).failure = problem_from_error(lua);
  return 1;
}

/// Calls the function below the arguments. Throws Error, with a traceback, if the script fails.
void call_script(Vm& vm, int arguments, int results) {
  if (lua_pcall(vm.main, arguments, results, handler) != LUA_OK || vm.budget.overrun()) throw_failure(vm.main);
}

/// Of the table on top of the stack.
int push_entry(lua_State* lua, Fixture key) {
  lua_pushvalue(lua, key);
  return lua_rawget(lua, -2);
}

/// Pushes a new environment, above the instance's table.
[[gnu::noinline]] void run_file(Vm& vm, const ScriptFile& file) {
  lua_State* lua = vm.main;
  lua_createtable(lua, 0, 4);
  const int environment = lua_gettop(lua);
  lua_pushvalue(lua, on_key);
  lua_newtable(lua);
  lua_rawset(lua, environment);
  lua_pushvalue(lua, globals_key);
  lua_pushvalue(lua, environment);
  lua_rawset(lua, environment);
  push_environment_metatable(lua, environment, file);
  lua_setmetatable(lua, environment);
  lua_pushvalue(lua, self_key);  // The most used of the shared globals is worth the last free place in the table.
  lua_pushvalue(lua, self_key);
  lua_gettable(lua, environment);
  lua_rawset(lua, environment);
  lua_pushvalue(lua, environment);
  lua_rawseti(lua, environment - 2, vm.environment_key);

  lua_pushvalue(lua, environment);
  vm.bind_file(lua, file);
  vm.files_running.push_back(&file);
  vm.running_kinds_file = true;
  // Each file is run by itself as the scene loads, and a module expects its name.
  const bool named = vm.declarer != nullptr && !file.survey.names_kind && vm.model.has_ordinary_lua();
  if (named) push_text(lua, file.module_names.front());
  call_script(vm, named ? 1 : 0, 0);
  vm.running_kinds_file = false;
  vm.files_running.clear();
}

const ScriptKind& script_kind(void* kind) { return *static_cast<const ScriptKind*>(kind); }

/// Of the function on top of the stack, if it has a shortcut for such a message, or for none.
Hook* hook_for(Vm& vm, const RecordType* message) {
  const std::size_t number = lua_iscfunction(vm.main, -1) != 0 ? 0 : stamp_at(vm.main, -1).note;
  return number != 0 && vm.hooks[number - 1].shortcut->record == message ? &vm.hooks[number - 1] : nullptr;
}

/// These two are as run_kernel.
KernelEnd try_known_kernel(Turn& turn, const RecordType* type, void* message) {
  const auto* instance = static_cast<Instance*>(turn.object().script.get());
  const std::size_t number = instance == nullptr ? 0 : instance->kernels.find(turn.behaviour_index(), type);
  Hook* hook = number == 0 ? nullptr : &static_cast<Vm&>(*turn.vm).hooks[number - 1];
  if (hook == nullptr || hook->shortcut->record != type) return KernelEnd::bailed_out;
  return run_without_vm(turn, *hook, {message});
}

KernelEnd try_kernel(ScriptCall& call, Hook& hook, void* message) {
  Vm& vm = call.vm;
  const Kernel& kernel = hook.shortcut->kernel;
  if (kernel.code.empty() || vm.budget.began_with_audit_due()) return KernelEnd::bailed_out;
  const int function = lua_gettop(call.lua);
  const KernelEnd end = run_kernel(*vm.turn, hook, {message, function});
  if (end == KernelEnd::bailed_out) {
    lua_settop(call.lua, function);
    return end;
  }
  call.ran_only_a_kernel = true;
  if (kernel.outer.empty()) {
    const auto number = std::size_t(&hook - vm.hooks.data()) + 1;
    vm.instance->kernels.add(vm.turn->behaviour_index(), hook.shortcut->record, number);
  }
  return end;
}

void call_hook(Self me, void* kind, Fixture name) {
  ScriptCall call(turn_of(me), script_kind(kind));
  const bool file_has_just_run = push_environment(call.vm, *script_kind(kind).file);
  const int sort = push_entry(call.lua, name);
  Hook* hook = sort == LUA_TFUNCTION && name == tick_key && !file_has_just_run ? hook_for(call.vm, nullptr) : nullptr;
  if (hook != nullptr && try_kernel(call, *hook, nullptr) != KernelEnd::bailed_out) return;
  if (sort != LUA_TNIL) call_script(call.vm, 0, 0);
}

void push_record_name(Vm& vm, const RecordType& type) {
  lua_State* lua = vm.main;
  if (lua_rawgeti(lua, record_names, type.id()) != LUA_TNIL) return;
  const Budget::Exemption exempt(vm.budget);
  push_text(lua, Scope{vm.turn->store.schema().find_record(type.name())->mod}.local_name(type.name()));
  lua_copy(lua, -1, -2);
  lua_rawseti(lua, record_names, type.id());
}

/// Pushes the fields that a handler borrows.
void lend(Vm& vm, const Shortcut& handler, const void* message) {
  const Budget::Exemption exempt(vm.budget);
  for (const Field* field : handler.fields) {
    push_scalar(vm.main, *field, message);
    lua_setfield(vm.main, lent_message, field->name.c_str());
  }
  lua_pushvalue(vm.main, lent_message);
}

bool handle_in_vm(Self me, void* kind, const RecordType& type, void* message, bool with_sender) {
  ScriptCall call(turn_of(me), script_kind(kind));
  lua_State* lua = call.lua;
  const bool file_has_just_run = push_environment(call.vm, *script_kind(kind).file);
  if (push_entry(lua, on_key) != LUA_TTABLE) return false;
  push_record_name(call.vm, type);
  const int sort = lua_rawget(lua, -2);
  if (sort == LUA_TNIL) return false;
  Hook* hook = sort == LUA_TFUNCTION ? hook_for(call.vm, &type) : nullptr;
  if (hook != nullptr && !file_has_just_run && (with_sender || !hook->shortcut->kernel.reads_sender)) {
    const KernelEnd end = try_kernel(call, *hook, message);
    if (end != KernelEnd::bailed_out) return end == KernelEnd::returned_true;
  }
  const RecordProxy* copy = nullptr;
  if (hook != nullptr && hook->shortcut->borrows) {
    lend(call.vm, *hook->shortcut, message);
  } else {
    // The copy stays on the stack below the call, so that it is still there to be read back.
    copy = &push_copy(lua, {type, message}, RecordProxy::Place::message);
    lua_copy(lua, -1, -3);
  }
  if (with_sender) push_value(lua, sender_to(me));
  call_script(call.vm, with_sender ? 2 : 1, 1);
  if (copy != nullptr && copy->edited) type.assign(message, record_at(lua, lua_absindex(lua, -2)).data());
  return lua_isboolean(lua, -1) && lua_toboolean(lua, -1) != 0;
}

bool handle(Self me, void* kind, const RecordType& type, void* message, bool with_sender) {
  const KernelEnd end = try_known_kernel(turn_of(me), &type, message);
  if (end != KernelEnd::bailed_out) return end == KernelEnd::returned_true;
  return handle_in_vm(me, kind, type, message, with_sender);
}

Vm& vm_for(Turn& turn, const ScriptKind& kind) {
  if (!turn.vm) turn.vm = make_vm(*kind.scripts, turn.store.limits());
  auto& vm = static_cast<Vm&>(*turn.vm);
  vm.turn = &turn;
  return vm;
}

}  // namespace

ScriptCall::ScriptCall(Turn& turn, const ScriptKind& kind) : vm(vm_for(turn, kind)), lua(vm.main) {
  std::unique_ptr<ScriptState>& instance = turn.object().script;
  if (!instance) instance = std::make_unique<Instance>(lua);
  vm.enter(static_cast<Instance&>(*instance), turn.behaviour_index(), turn.spent.steps);
}

void open_calls(lua_State* lua) {
  need_stack(lua, 3 * LUA_MINSTACK + Kernel::most_outer_locals);
  lua_pushcfunction(lua, note_failure);
  Vm::of(lua).push(lua, Kept::record_names);
  Vm::of(lua).push(lua, Kept::lent_message);
  for (const char* key : fixed_keys) lua_pushstring(lua, key);
}

bool push_environment(Vm& vm, const ScriptFile& file) {
  lua_settop(vm.main, self_key);
  vm.instance->push(vm.main);
  if (lua_rawgeti(vm.main, -1, vm.environment_key) != LUA_TNIL) return false;
  run_file(vm, file);
  return true;
}

void throw_failure(lua_State* thread) {
  Vm& vm = Vm::of(thread);
  vm.files_running.clear();
  std::optional<Problem> noted = std::exchange(vm.failure, std::nullopt);
  if (thread != vm.main) let_error_speak(thread);
  if (vm.budget.overrun()) throw Error({vm.budget.take_overrun()});
  throw Error({thread == vm.main && noted ? std::move(*noted) : problem_from_error(thread)});
}

void call_start(Self me, void* kind) { call_hook(me, kind, start_key); }
void call_tick(Self me, void* kind) {
  if (try_known_kernel(turn_of(me), nullptr, nullptr) == KernelEnd::bailed_out) call_hook(me, kind, tick_key);
}
void call_stop(Self me, void* kind) { call_hook(me, kind, stop_key); }

std::unique_ptr<Routine> call_run(Self me, void* kind) {
  const ScriptCall call(turn_of(me), script_kind(kind));
  push_environment(call.vm, *script_kind(kind).file);
  return push_entry(call.lua, run_key) == LUA_TNIL ? nullptr : make_sequence(call.lua, 0);
}

bool call_handler(Self me, void* kind, const RecordType& type, void* message) {
  return handle(me, kind, type, message, false);
}

bool call_handler_with_sender(Self me, void* kind, const RecordType& type, void* message) {
  return handle(me, kind, type, message, true);
}

}  // namespace troupe::detail::script
