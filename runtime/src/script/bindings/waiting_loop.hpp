// A loop whose last statement is a `wait`, and which has a kernel.
//
// On waking, Lua would go once round and come to the same wait, with nothing of its own changed but some locals. So the
// wait is given the locals that the loop uses, and the kernel goes round on copies of them while the coroutine stays as
// it is. Once the loop is over, or the kernel bails out, the wait returns those that the loop assigns.
#pragma once

#include <bit>

#include "script/bindings/api.hpp"
#include "script/values/operands.hpp"

namespace troupe::detail::script {

class WaitingLoop {
 public:
  /// The call of the wait has the ticks, and then the locals.
  static constexpr int first_local = 2;

  /// From within that call.
  void enter(lua_State* lua, std::size_t hook) {
    hook_ = static_cast<std::uint32_t>(hook);
    locals_ = Locals(Vm::of(lua).hooks[hook - 1].shortcut->kernel.outer.size());
    for (int index = first_local; Operand & local : locals_) local = operand_at(lua, index++);
  }

  /// Returns false if there is no such loop, or Lua has to go on with it.
  bool go_round(Turn& turn, lua_State* thread) {
    if (hook_ == 0) return false;
    Hook& hook = static_cast<Vm&>(*turn.vm).hooks[hook_ - 1];
    return run_without_vm(turn, hook, {.loop = this, .thread = thread}) != KernelEnd::bailed_out;
  }

  const Operand& local(int number) const { return locals_[number]; }
  /// A string that a kernel makes does not outlast its run, and an audit would still find a large value that it drops.
  bool may_assign(int number, const Operand& value) const {
    const auto is_small = [](const Operand& each) {
      return !std::holds_alternative<std::string_view>(each) && !std::holds_alternative<Row>(each);
    };
    return is_small(value) && is_small(locals_[number]);
  }
  void assign(int number, const Operand& value, lua_State* thread) {
    operands::copy(locals_[number], value);
    unsent_ |= 1U << number;
    if (std::holds_alternative<Vec>(value)) send_back(number, thread);  // Its age shows in the order of `pairs`.
  }

  /// Before the coroutine is resumed.
  void leave(lua_State* thread) {
    hook_ = 0;
    while (unsent_ != 0) send_back(std::countr_zero(unsent_), thread);
  }

 private:
  using Locals = SmallArray<Operand, 2>;

  [[gnu::noinline]] void send_back(int number, lua_State* thread) {
    push_operand(Vm::of(thread).main, locals_[number]);
    lua_xmove(Vm::of(thread).main, thread, 1);
    lua_replace(thread, first_local + number);
    unsent_ &= ~(1U << number);
  }

  Locals locals_;
  std::uint32_t hook_ = 0;    ///< Its number among the VM's, from 1.
  std::uint32_t unsent_ = 0;  ///< A bit for each local whose value Lua has yet to be given.
};

}  // namespace troupe::detail::script
