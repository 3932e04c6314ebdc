// A hook of a script, or one round of a loop that waits, compiled to run without Lua. Plain values: any thread.
//
// What a crowd does in most turns is arithmetic on its own fields, and then a send or a draw. In Lua each field is a
// call into C++, which costs far more than the arithmetic. A kernel is the same code as a list of instructions that
// reach the fields directly. It has no loops and makes no tables, so it needs no meter and leaves no garbage.
//
// A kernel does only what is usual. At anything else, be it a mistake, a NaN or a statement that has no instruction, it
// bails out: what it has written is taken back, and Lua runs the code from the start. So errors are Lua's own, and
// to bail out is never wrong. What cannot be taken back is an effect, and waits until the kernel has finished.
#pragma once

#include <troupe/record_type.hpp>

namespace troupe::detail::script {

using Register = std::uint16_t;

enum class Op : std::uint8_t {
  bail_out,
  finish,  ///< Returns `left`.
  jump,    ///< These three pass over `number` instructions, and the last two test `left`.
  jump_if,
  jump_unless,
  move,

  // Lua's operators, and the library.
  add,
  subtract,
  multiply,
  divide,
  floor_divide,
  modulo,
  power,
  negate,
  bit_and,
  bit_or,
  bit_xor,
  shift_left,
  shift_right,
  equal,
  less,
  less_or_equal,
  logical_not,
  length,
  concatenate,
  floor,
  ceil,
  abs,
  min,
  max,
  sqrt,
  sin,
  cos,
  atan,
  random_fraction,
  random_between,
  make_vec,
  vec_x,
  vec_y,
  vec_length,
  vec_dot,

  // Reads. Those of a var or an outer local have its `number`.
  var,
  outer,
  own_component,
  own_field,
  field,  ///< Of the row in `left`.
  message,
  sender,
  own_ref,
  age,
  tick,
  find,               ///< world.get(left)
  component,          ///< left.COMPONENT
  component_by_find,  ///< world.get(left).COMPONENT

  // Writes of `left`, which can be taken back.
  set_var,
  set_own_field,
  set_message_field,

  // Effects. The first two have an outer local's `number`, and the rest their own.
  set_outer,
  set_outer_to_new,  ///< A script can tell one vec from an equal one, so only a new vec can be put back in Lua.
  send,
  broadcast,
  after,
  every,
  draw,
  cancel,
  die,
  wait,
  fill  ///< Puts `left` in the record of the effect that has this `number`.
};

constexpr bool may_go_on(Op op) { return op != Op::bail_out && op != Op::finish && op != Op::jump; }
constexpr bool sets_outer(Op op) { return op == Op::set_outer || op == Op::set_outer_to_new; }

struct Instruction {
  bool operator==(const Instruction&) const = default;

  Op op;
  Register to = 0;
  Register left = 0;
  Register right = 0;
  std::uint16_t number = 0;  ///< What it counts depends on the op.
  const RecordType* record = nullptr;
  const Field* field = nullptr;
};

struct Kernel {
  static constexpr std::size_t most_outer_locals = 16;
  /// A longer string costs a script steps.
  static constexpr std::size_t longest_text = 64;

  using Constant = std::variant<std::monostate, bool, Int, Number, std::string>;
  struct Frame {
    bool operator==(const Frame&) const = default;

    int line = 0;
    std::string function;  ///< Empty where Lua would not know.
  };
  struct Outer {
    bool operator==(const Outer&) const = default;

    std::string name;
    Register at;
    bool assigned = false;
  };
  struct Effect {
    bool operator==(const Effect&) const = default;

    const RecordType* record;       ///< If it takes one.
    std::vector<Frame> call_stack;  ///< For its traceback, should it fail. The outermost comes first.
  };
  bool operator==(const Kernel&) const = default;

  std::vector<Instruction> code;
  bool reads_sender = false;
  std::vector<Constant> registers;  ///< As they start. The constants are among them.
  std::vector<std::string> vars;
  /// The locals that it uses but does not declare. A hook is rewritten to have these as its first upvalues.
  std::vector<Outer> outer;
  std::vector<Effect> effects;
};

/// A record that a kernel is looking at. With no data, it is any value of which a kernel knows only that it is true.
struct Row {
  bool operator==(const Row&) const = default;

  const void* data = nullptr;
};

/// What a register holds. No number in it is NaN, and no ref is empty.
using Operand = std::variant<std::monostate, bool, Int, Number, Vec, Ref, std::string_view, Row>;

}  // namespace troupe::detail::script
