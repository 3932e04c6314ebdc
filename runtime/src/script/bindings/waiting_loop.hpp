// A loop whose last statement is a `wait`, and which has a kernel.
//
// On waking, Lua would go once round and come to the same wait, with nothing of its own changed but some locals. So the
// wait is given the locals that the loop uses, and the kernel goes round on copies of them while the coroutine stays as
// it is. Once the loop is over, or the kernel bails out, the wait returns those that the loop assigns.
#pragma once

#include "script/bindings/api.hpp"

namespace troupe::detail::script {

class WaitingLoop {
 public:
  /// The call of the wait has the ticks, and then the locals.
  static constexpr int first_local = 2;

  /// From within that call.
  void enter(lua_State* lua, std::size_t hook) {
    hook_ = static_cast<std::uint32_t>(hook);
    stored_ = {};
    locals_.resize(Vm::of(lua).hooks[hook - 1].shortcut->kernel.outer.size());
    for (int index = first_local; Operand & local : locals_) local = operand_at(lua, index++);
  }

  /// Returns false if there is no such loop, or Lua has to go on with it.
  bool go_round(Turn& turn, lua_State* thread) {
    if (hook_ == 0) return false;
    Hook& hook = static_cast<Vm&>(*turn.vm).hooks[hook_ - 1];
    return run_without_vm(turn, hook, {.thread = thread, .locals = locals_.data(), .stored = &stored_}) !=
           KernelEnd::bailed_out;
  }

  /// Before the coroutine is resumed.
  void leave(lua_State* thread) {
    if (std::exchange(hook_, 0) == 0) return;
    lua_State* main = Vm::of(thread).main;
    for (std::size_t number = 0; number < locals_.size(); ++number) {
      if ((stored_ >> number & 1) == 0) continue;
      push_operand(main, locals_[number]);
      lua_xmove(main, thread, 1);
      lua_replace(thread, first_local + static_cast<int>(number));
    }
  }

  void fetch_ahead() const { prefetch(locals_.data(), cache_line + 1); }

 private:
  std::vector<Operand> locals_;
  std::uint32_t hook_ = 0;    ///< Its number among the VM's, from 1.
  std::uint32_t stored_ = 0;  ///< A bit for each local that the kernel has assigned.
};

}  // namespace troupe::detail::script
