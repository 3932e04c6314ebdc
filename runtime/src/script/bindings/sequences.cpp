// Lua coroutines as sequences: wait, wait_until, receive, switch, fork and join.
#include "script/bindings/sequences.hpp"

#include "script/bindings/waiting_loop.hpp"
#include "script/values/names.hpp"
#include "script/values/values.hpp"

namespace troupe::detail::script {
namespace {

class LuaSequence final : public Routine {
 public:
  /// Takes the function and its arguments off the stack, and with them a fork's handle, which lies below.
  LuaSequence(lua_State* lua, int arguments, bool is_fork = false)
      : lease_(Vm::of(lua)), instance_table_(vm().instance->table()), arguments_(arguments), is_fork_(is_fork) {
    const Budget::Shelter sheltered(vm().budget);
    vm().instance->push(lua);
    thread_ = lua_newthread(lua);
    lua_rawsetp(lua, -2, thread_);
    lua_pop(lua, 1);
    if (vm().budget.footprint != nullptr) vm().budget.footprint->add(this, sizeof *this);
    if (lua_checkstack(thread_, arguments + 2) == 0) throw std::bad_alloc();
    lua_xmove(lua, thread_, arguments + (is_fork ? 2 : 1));
  }

  LuaSequence& operator=(const LuaSequence&) = delete;

  ~LuaSequence() override {
    if (!lease_.holds()) return;
    lua_State* lua = vm().main;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, instance_table_);
    lua_pushnil(lua);
    lua_rawsetp(lua, -2, thread_);
    lua_pop(lua, 1);
  }

  std::unique_ptr<Routine> copy(CopyFor purpose) const override {
    std::unique_ptr<LuaSequence> copy(new LuaSequence(*this));
    copy->lease_ = lease_.renewed(purpose);
    return copy;
  }

  bool resume(Turn& turn) override {
    if (loop.go_round(turn, thread_)) return true;
    loop.leave(thread_);
    const auto& kind = *static_cast<const ScriptKind*>(turn.behaviour().shared);
    const ScriptCall call(turn, kind);
    vm().running = vm().sequence = vm().waiter = thread_;
    int results = 0;
    const int status = lua_resume(thread_, call.lua, std::exchange(arguments_, 0), &results);
    vm().suspending = false;
    if (status > LUA_YIELD || vm().budget.overrun()) throw_failure(thread_);
    if (status == LUA_OK && is_fork_) keep_results();
    if (status == LUA_OK && !is_fork_ && !kind.test.empty()) turn.log(TestPassed{});
    return status == LUA_YIELD;
  }

  Problem waiting_at() const override { return problem_at(thread_, ""); }

  WaitingLoop loop;

 private:
  LuaSequence(const LuaSequence&) = default;

  Vm& vm() const { return lease_.vm(); }

  void keep_results() const {
    const Budget::Shelter sheltered(vm().budget);
    const int count = held_at<ForkValue>(thread_, 1)->results = lua_gettop(thread_) - 1;
    need_stack(thread_, 1);
    lua_createtable(thread_, count, 0);
    lua_insert(thread_, 2);
    for (int result = count; result > 0; --result) lua_rawseti(thread_, 2, result);
    lua_setiuservalue(thread_, 1, 1);
  }

  Lease lease_;
  lua_State* thread_ = nullptr;
  int instance_table_;
  int arguments_;
  bool is_fork_;
};

void begin_wait(lua_State* lua) {
  waiting_turn(lua, "wait").wait(read_value<Int>(lua, 1, "the number of ticks"), nullptr);
}

int wait_ticks(lua_State* lua) {
  begin_wait(lua);
  return suspend(lua);
}

/// Returns the locals that have a bit in `assigned`.
int return_locals(lua_State* lua, int /*status*/, lua_KContext assigned) {
  const int given = lua_gettop(lua);
  for (int index = WaitingLoop::first_local; assigned != 0; ++index, assigned >>= 1) {
    if ((assigned & 1) != 0) lua_pushvalue(lua, index);
  }
  return lua_gettop(lua) - given;
}

/// An effect that fails in a kernel is a crash, so no function such as pcall may be there to catch it.
bool may_catch_errors(lua_State* lua) {
  lua_Debug frame;
  for (int level = 1; lua_getstack(lua, level, &frame) != 0; ++level) {
    constexpr int most_levels = 16;
    if (level == most_levels || (lua_getinfo(lua, "S", &frame) != 0 && *frame.what == 'C')) return true;
  }
  return false;
}

int poll_again(lua_State* lua, int status, lua_KContext ticks_left);

int poll_test(lua_State* lua, Tick ticks_left) {
  lua_settop(lua, 1);
  lua_pushvalue(lua, 1);
  lua_call(lua, 0, 1);
  const bool holds = lua_toboolean(lua, -1) != 0;
  if (holds || ticks_left == 0) {
    push_value(lua, holds);
    return 1;
  }
  Vm::of(lua).turn->wait(1, nullptr);
  return suspend(lua, poll_again, ticks_left - 1);
}

int poll_again(lua_State* lua, int /*status*/, lua_KContext ticks_left) { return poll_test(lua, ticks_left); }

int wait_until(lua_State* lua) {
  waiting_turn(lua, "wait_until");
  if (!lua_isfunction(lua, 1)) fail("wait_until() takes a function to call each tick, not {}", describe_value(lua, 1));
  const Tick timeout = timeout_at(lua, 2);
  if (timeout < 0) fail("the timeout cannot be {}", timeout);
  return poll_test(lua, timeout);
}

int push_caught(lua_State* lua) {
  const auto [message, from] = Vm::of(lua).turn->sequence().take_caught();
  message ? static_cast<void>(push_copy(lua, message, RecordProxy::Place::message)) : lua_pushnil(lua);
  if (!message) return 1;
  push_value(lua, from);
  return 2;
}

int receive(lua_State* lua) {
  if (lua_istable(lua, 1) && Vm::of(lua).model.has_conversations()) return receive_filtered(lua);
  Turn& turn = waiting_turn(lua, "receive");
  const RecordType& type = message_named(lua, 1);
  turn.wait(timeout_at(lua, 2), &type);
  return suspend(lua, continued<push_caught>);
}

/// For a sequence that has ended itself. In a coroutine of the script's own, the call returns instead.
int never_return(lua_State* lua) {
  if (lua != Vm::of(lua).sequence || lua_isyieldable(lua) == 0) return 0;
  Vm::of(lua).turn->wait(forever, nullptr);
  return suspend(lua);
}

int switch_sequence(lua_State* lua) {
  Vm& vm = Vm::of(lua);
  Turn& turn = vm.my_turn();
  if (!lua_isfunction(lua, 1)) fail("switch() takes a function, not {}", describe_value(lua, 1));
  vm.budget.charge(100);
  turn.switch_to(make_sequence(lua, lua_gettop(lua) - 1));
  return never_return(lua);
}

int fork_sequence(lua_State* lua) {
  Turn& turn = Vm::of(lua).my_turn();
  if (!lua_isfunction(lua, 1)) fail("fork() takes a function, not {}", describe_value(lua, 1));
  charge(lua, 200);
  auto& handle = push_held<ForkValue>(lua, 1);
  handle.results = 0;
  lua_pushvalue(lua, -1);
  lua_rotate(lua, 1, 2);
  handle.id = turn.fork(std::make_unique<LuaSequence>(lua, lua_gettop(lua) - 3, true));
  return 1;
}

int push_results(lua_State* lua) {
  const int count = held_at<ForkValue>(lua, 1)->results;
  charge(lua, count);
  need_stack(lua, count + 1);
  lua_settop(lua, 1);
  lua_getiuservalue(lua, 1, 1);
  for (int result = 1; result <= count; ++result) lua_rawgeti(lua, 2, result);
  return count;
}

int join_fork(lua_State* lua) {
  Turn& turn = waiting_turn(lua, "join");
  const auto* fork = held_at<ForkValue>(lua, 1);
  if (fork == nullptr) fail("join() takes what fork() gave, not {}", describe_value(lua, 1));
  return turn.join(fork->id) ? suspend(lua, continued<push_results>) : push_results(lua);
}

}  // namespace

Turn& waiting_turn(lua_State* lua, const char* call) {
  const Vm& vm = Vm::of(lua);
  Turn& turn = vm.my_turn();
  if (lua != vm.waiter) {
    fail("{}() works only in a sequence: run(), or a function given to switch(){}; elsewhere, set a timer with after()",
         call, vm.model.has_conversations() ? " or fork()" : "");
  }
  if (lua_isyieldable(lua) == 0) fail("{}() cannot be used in a function that the library calls back", call);
  return turn;
}

int wait_in_loop(lua_State* lua, std::size_t hook) {
  begin_wait(lua);
  const Kernel& kernel = Vm::of(lua).hooks[hook - 1].shortcut->kernel;
  const bool only_waits = kernel.effects.size() == 1;
  if (lua == Vm::of(lua).sequence && (only_waits || !may_catch_errors(lua)))
    static_cast<LuaSequence&>(*Vm::of(lua).turn->sequence().routine).loop.enter(lua, hook);
  lua_KContext assigned = 0;
  for (std::size_t number = 0; const Kernel::Outer& local : kernel.outer)
    assigned |= (local.assigned ? 1 : 0) << number++;
  return suspend(lua, return_locals, assigned);
}

int cancel_fork(lua_State* lua) {
  Turn& turn = Vm::of(lua).my_turn();
  const SequenceId id = held_at<ForkValue>(lua, 1)->id;
  turn.cancel_fork(id);
  return turn.is_running(id) ? never_return(lua) : 0;
}

std::unique_ptr<Routine> make_sequence(lua_State* lua, int arguments) {
  return std::make_unique<LuaSequence>(lua, arguments);
}

void open_sequences(lua_State* lua) {
  set_functions(lua, {{"wait", guarded<wait_ticks>},
                      {"wait_until", guarded<wait_until>},
                      {"receive", guarded<receive>},
                      {"switch", guarded<switch_sequence>}});
  if (!Vm::of(lua).model.has_conversations()) return;
  set_functions(lua, {{"fork", guarded<fork_sequence>}, {"join", guarded<join_fork>}});
  open_conversations(lua);
}

}  // namespace troupe::detail::script
