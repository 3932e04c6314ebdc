// Puts a kernel's instructions and registers together. Plain values: any thread.
#pragma once

#include "script/source/kernel.hpp"

namespace troupe::detail::script {

/// After a jump or a bail-out nothing can be reached until a label lands, and so nothing is emitted.
class KernelAssembler {
 protected:
  /// The jumps that are to come to one place.
  using Label = std::vector<std::size_t>;
  static constexpr Register nil = 0;

  Register constant(Kernel::Constant value) {
    kernel_.registers.push_back(std::move(value));
    return Register(kernel_.registers.size() - 1);
  }
  Register fresh() { return constant({}); }

  Register emit(const Instruction& instruction) {
    if (reachable_) kernel_.code.push_back(instruction);
    can_finish_ = can_finish_ || (reachable_ && instruction.op == Op::finish);
    reachable_ = reachable_ && may_go_on(instruction.op);
    return instruction.to;
  }
  Register compute(Op op, Register left = nil, Register right = nil) { return emit({op, fresh(), left, right}); }
  Register reach(Op op, Register left, std::size_t number, const RecordType* record = nullptr,
                 const Field* field = nullptr) {
    return emit({op, fresh(), left, nil, static_cast<std::uint16_t>(number), record, field});
  }
  Register bail_out() { return emit({Op::bail_out}); }

  void jump(Op op, Label& label, Register tested = nil) {
    if (reachable_) label.push_back(kernel_.code.size());
    emit({.op = op, .left = tested});
  }
  void land(const Label& label) {
    for (const std::size_t from : label)
      kernel_.code[from].number = static_cast<std::uint16_t>(kernel_.code.size() - from - 1);
    reachable_ = reachable_ || !label.empty();
  }

  /// Bails out unless it is true.
  void require(Register condition) {
    Label holds;
    jump(Op::jump_if, holds, condition);
    bail_out();
    land(holds);
  }

  bool is_reachable() const { return reachable_; }
  /// It has no code unless some path can finish.
  Kernel assembled() { return can_finish_ ? std::move(kernel_) : Kernel(); }

  Kernel kernel_{.registers = {Kernel::Constant()}};

 private:
  bool reachable_ = true;
  bool can_finish_ = false;
};

}  // namespace troupe::detail::script
