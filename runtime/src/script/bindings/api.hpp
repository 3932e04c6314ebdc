// The globals that Troupe adds to Lua. Each function here adds its part to the table on top of the stack.
#pragma once

#include "script/values/values.hpp"

namespace troupe::detail::script {

/// A VM with the library and the whole API.
std::shared_ptr<Vm> make_vm(const Scripts& scripts, const Limits& limits, Declarer* declarer = nullptr);

void open_built_in_modules(lua_State* lua);
void open_declarations(lua_State* lua);
void open_self(lua_State* lua);
void open_world(lua_State* lua);
void open_sequences(lua_State* lua);
void open_testing(lua_State* lua);
/// These two go on the main thread's stack, and among the intrinsics.
void open_calls(lua_State* lua);
void open_shortcuts(lua_State* lua);

/// A send, a broadcast or a timer, whose first argument is on the stack.
template <class ReadMessage>
int post_message(lua_State* lua, Shortcut::Form how, ReadMessage read_message) {
  const Self me = Vm::of(lua).me();
  if (how == Shortcut::Form::send) {
    const Address to = read_address(lua, 1);
    me.send(to, read_message());
  } else if (how == Shortcut::Form::broadcast) {
    const std::string_view tag = read_text(lua, 1, "the tag");
    me.broadcast(tag, read_message());
  } else {
    const Tick ticks = read_value<Int>(lua, 1, "the number of ticks");
    push_value(lua, how == Shortcut::Form::after ? me.after(ticks, read_message()) : me.every(ticks, read_message()));
    return 1;
  }
  return 0;
}

/// Of the kind that the first argument names.
Blueprint read_blueprint(lua_State* lua);
/// The value is on top of the stack, and the key below.
void read_spawn_value(lua_State* lua, std::string_view key, Blueprint& blueprint);

void draw_figure(Self me, const AnyRecord& figure);
[[noreturn]] void fail_self_key(Turn& turn, std::string_view key);

/// A sequence that calls the function on the stack, with the arguments above it. Pops them.
std::unique_ptr<Routine> make_sequence(lua_State* lua, int arguments);

/// What a script kind's hooks are given as their state.
struct ScriptKind {
  std::shared_ptr<const Scripts> scripts;
  const ScriptFile* file;
  std::string test;  ///< The test that is this kind's sequence, if any.
};

/// Pushes the environment of the behaviour that the VM has entered, running its file first if that has yet to be done.
/// Returns true if it had to.
bool push_environment(Vm& vm, const ScriptFile& file);

class WaitingLoop;
enum class KernelEnd : std::uint8_t { bailed_out, returned, returned_true };
/// What a kernel is run on, beside the turn.
struct KernelInputs {
  void* message = nullptr;
  /// The place on the main thread's stack of a hook that has upvalues. The kernel may leave values above it.
  int function = 0;
  WaitingLoop* loop = nullptr;
  lua_State* thread = nullptr;  ///< In which that waits.
};
/// Within a call into the VM. Throws Error if an effect fails.
KernelEnd run_kernel(Turn& turn, Hook& hook, const KernelInputs& inputs);
/// The same in the place of such a call, for a kernel that has no upvalues.
KernelEnd run_without_vm(Turn& turn, Hook& hook, const KernelInputs& inputs);
/// A string stays in Lua.
Operand operand_at(lua_State* lua, int index);
void push_operand(lua_State* lua, const Operand& operand);
/// The shortcut for the wait of a loop, given that loop's number among the VM's hooks.
int wait_in_loop(lua_State* lua, std::size_t hook);

/// Throws what the script that has just failed in this thread is to be told.
[[noreturn]] void throw_failure(lua_State* thread);
/// If the error value on top of the thread's stack has a __tostring, this pushes what that says.
void let_error_speak(lua_State* thread);
/// For the error value on top of the thread's stack.
Problem problem_from_error(lua_State* thread);

/// Begins a call into the behaviour that the turn has got to.
class ScriptCall {
 public:
  ScriptCall(Turn& turn, const ScriptKind& kind);
  ScriptCall(const ScriptCall&) = delete;
  ScriptCall& operator=(const ScriptCall&) = delete;
  ~ScriptCall() {
    vm.budget.end_call();
    if (!ran_only_a_kernel) vm.instance->kernels = {};
  }

  Vm& vm;
  lua_State* const lua;
  bool ran_only_a_kernel = false;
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
