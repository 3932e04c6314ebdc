// Lua coroutines as sequences: wait, wait_until, receive and switch.
#include "script/bindings/api.hpp"
#include "script/values/names.hpp"
#include "script/values/values.hpp"

namespace troupe::detail::script {
namespace {

class LuaSequence final : public Routine {
 public:
  LuaSequence(lua_State* lua, int arguments) : vm_(Vm::of(lua)), instance_(*vm_.instance), arguments_(arguments) {
    const Budget::Shelter sheltered(vm_.budget);
    instance_.push(lua);
    thread_ = lua_newthread(lua);
    lua_rawsetp(lua, -2, this);
    lua_pop(lua, 1);
    if (vm_.budget.footprint != nullptr) vm_.budget.footprint->add(this, sizeof *this);
    if (lua_checkstack(thread_, arguments + 1) == 0) throw std::bad_alloc();
    lua_xmove(lua, thread_, arguments + 1);
  }
  LuaSequence(const LuaSequence&) = delete;
  LuaSequence& operator=(const LuaSequence&) = delete;
  ~LuaSequence() override {
    instance_.push(vm_.main);
    lua_pushnil(vm_.main);
    lua_rawsetp(vm_.main, -2, this);
    lua_pop(vm_.main, 1);
  }

  bool resume(Turn& turn) override {
    const auto& kind = *static_cast<const ScriptKind*>(turn.behaviour().shared);
    const ScriptCall call(turn, kind);
    vm_.running = vm_.sequence = vm_.waiter = thread_;
    int results = 0;
    const int status = lua_resume(thread_, call.lua, std::exchange(arguments_, 0), &results);
    vm_.suspending = false;
    if (status > LUA_YIELD || vm_.budget.overrun()) throw_failure(thread_);
    if (status == LUA_OK && !kind.test.empty()) kind.scripts->bench->passed = true;
    return status == LUA_YIELD;
  }

  Problem waiting_at() const override { return problem_at(thread_, ""); }

 private:
  Vm& vm_;
  const Instance& instance_;
  lua_State* thread_ = nullptr;
  int arguments_;
};

Turn& waiting_turn(lua_State* lua, const char* call) {
  const Vm& vm = Vm::of(lua);
  Turn& turn = vm.my_turn();
  if (lua != vm.waiter) {
    fail("{}() works only in a sequence: run(), or a function given to switch(); elsewhere, set a timer with after()",
         call);
  }
  if (lua_isyieldable(lua) == 0) fail("{}() cannot be used in a function that the library calls back", call);
  return turn;
}

Tick timeout_at(lua_State* lua, int index) {
  return lua_isnoneornil(lua, index) ? forever : read_value<Int>(lua, index, "the timeout");
}

/// Leaves the sequence, through any coroutines of the script's own, until the turn in which its wait ends.
int suspend(lua_State* lua, lua_KFunction then = nullptr, lua_KContext context = 0) {
  Vm::of(lua).suspending = true;
  return lua_yieldk(lua, 0, context, then);
}

int wait_ticks(lua_State* lua) {
  waiting_turn(lua, "wait").wait(read_value<Int>(lua, 1, "the number of ticks"), nullptr);
  return suspend(lua);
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
  const auto [message, from] = std::move(Vm::of(lua).turn->sequence().caught);
  message ? static_cast<void>(push_copy(lua, message, RecordProxy::Place::message)) : lua_pushnil(lua);
  if (!message) return 1;
  push_value(lua, from);
  return 2;
}

int finish_receive(lua_State* lua, int /*status*/, lua_KContext /*context*/) { return guarded<push_caught>(lua); }

int receive(lua_State* lua) {
  Turn& turn = waiting_turn(lua, "receive");
  const RecordType& type = message_named(lua, 1);
  turn.wait(timeout_at(lua, 2), &type);
  return suspend(lua, finish_receive);
}

int switch_sequence(lua_State* lua) {
  Vm& vm = Vm::of(lua);
  Turn& turn = vm.my_turn();
  if (!lua_isfunction(lua, 1)) fail("switch() takes a function, not {}", describe_value(lua, 1));
  vm.budget.charge(100);
  turn.sequence().successor = make_sequence(lua, lua_gettop(lua) - 1);
  if (lua != vm.sequence || lua_isyieldable(lua) == 0) return 0;
  turn.wait(forever, nullptr);
  return suspend(lua);
}

}  // namespace

std::unique_ptr<Routine> make_sequence(lua_State* lua, int arguments) {
  return std::make_unique<LuaSequence>(lua, arguments);
}

void open_sequences(lua_State* lua) {
  set_functions(lua, {{"wait", guarded<wait_ticks>},
                      {"wait_until", guarded<wait_until>},
                      {"receive", guarded<receive>},
                      {"switch", guarded<switch_sequence>}});
}

}  // namespace troupe::detail::script
