// Runs a kernel in the place of its function. See source/kernel.hpp.
#include <charconv>

#include <troupe/trig.hpp>

#include "base/exponential.hpp"
#include "script/bindings/waiting_loop.hpp"
#include "script/values/operands.hpp"

namespace troupe::detail::script {
namespace {

using namespace operands;

/// Room for what one run has done.
template <class T>
class Trail {
 public:
  bool add(T step) {
    if (size_ == steps_.size()) return false;
    steps_[size_++] = step;
    return true;
  }
  std::span<const T> steps() const { return {steps_.data(), size_}; }

 private:
  std::array<T, 32> steps_;
  std::size_t size_ = 0;
};

[[gnu::noinline]] void bind(Hook& hook, const Turn& turn) {
  const Kernel& kernel = hook.shortcut->kernel;
  const RecordType& vars = *turn.kind().data;
  auto& kept_types = static_cast<Vm&>(*turn.vm).kept_types;
  kept_types.insert(turn.kind().data);
  hook.bound_to = &vars;
  hook.vars.clear();
  for (const std::string& name : kernel.vars) hook.vars.push_back(vars.find(name));
  if (!hook.registers.empty()) return;
  const auto operand_of = []<class T>(const T& constant) {
    return Operand(std::conditional_t<std::is_same_v<T, std::string>, std::string_view, T>(constant));
  };
  for (const Kernel::Constant& constant : kernel.registers) hook.registers.push_back(std::visit(operand_of, constant));
  for (const Kernel::Effect& effect : kernel.effects) {
    hook.effects.push_back({effect.record == nullptr ? AnyRecord() : AnyRecord(*effect.record)});
    const DeclaredRecord* declared =
        effect.record == nullptr ? nullptr : turn.store.schema().find_record(effect.record->name());
    if (declared != nullptr) kept_types.insert(declared->owner);
  }
}

std::optional<Address> address_in(const Operand& operand) {
  if (const auto* name = as<std::string_view>(operand)) return *name;
  if (const auto* ref = as<Ref>(operand)) return *ref;
  return std::nullopt;
}

bool read_operand(Operand& to, lua_State* lua, int index) {
  switch (lua_type(lua, index)) {
    case LUA_TNIL: return put(to, std::monostate());
    case LUA_TBOOLEAN: return put(to, lua_toboolean(lua, index) != 0);
    case LUA_TNUMBER:
      return lua_isinteger(lua, index) != 0 ? put<Int>(to, lua_tointeger(lua, index))
                                            : put(to, lua_tonumber(lua, index));
    case LUA_TSTRING: return put(to, text_at(lua, index));
    default:
      if (const auto* held = held_at<VecValue>(lua, index)) return put(to, held->vec);
      const auto* held = held_at<RefValue>(lua, index);
      return held != nullptr && held->ref ? put(to, held->ref) : put(to, Row());
  }
}

class KernelRun {
 public:
  KernelRun(Turn& turn, Hook& hook, const KernelInputs& inputs)
      : turn_(turn), hook_(hook), inputs_(inputs), random_before_(turn.object().random) {}

  KernelEnd run() {
    const Instruction* next = hook_.shortcut->kernel.code.data();
    Operand* const registers = hook_.registers.data();
    while (step(next, registers)) ++next;
    if (next->op != Op::finish) {
      turn_.object().random = random_before_;
      take_back_writes();
      return KernelEnd::bailed_out;
    }
    count_towards_audit();
    carry_out_effects();
    const bool* result = as<bool>(registers[next->left]);
    return result != nullptr && *result ? KernelEnd::returned_true : KernelEnd::returned;
  }

 private:
  /// What was there before is in the instruction's own register.
  struct Write {
    const Operand* former;
    const Field* field;
    void* record;
  };

  /// Returns false to stop. A jump moves `at` to the instruction before its goal.
  bool step(const Instruction*& at, Operand* registers) {
    const Instruction& now = *at;
    Operand& to = registers[now.to];
    const Operand& left = registers[now.left];
    switch (now.op) {
      case Op::bail_out:
      case Op::finish: return false;
      case Op::jump: at += now.number; return true;
      case Op::jump_if: at += is_true(left) ? now.number : 0; return true;
      case Op::jump_unless: at += is_true(left) ? 0 : now.number; return true;
      case Op::move: return copy(to, left);
      case Op::var: return hook_.vars[now.number] != nullptr && load(to, *hook_.vars[now.number], own_vars());
      case Op::outer: return read_outer(to, now.number);
      case Op::own_component: return put_row(to, turn_.find(*now.record));
      case Op::own_field: {
        const void* row = turn_.find(*now.record);
        return row != nullptr && load(to, *now.field, row);
      }
      case Op::field: return as<Row>(left) != nullptr && load(to, *now.field, as<Row>(left)->data);
      case Op::message: return put_row(to, inputs_.message);
      case Op::sender: return put(to, turn_.sender());
      case Op::own_ref: return put(to, turn_.ref());
      case Op::age: return put(to, turn_.age());
      case Op::tick: return put(to, Self(turn_).world().tick());
      case Op::find: return address_in(left) && put(to, Self(turn_).world().get(*address_in(left)));
      case Op::component: return as<Ref>(left) != nullptr && put_row(to, published(*as<Ref>(left), *now.record));
      case Op::component_by_find: {
        const void* row = address_in(left) ? published(*address_in(left), *now.record) : nullptr;
        return row != nullptr && put_row(to, row);
      }
      case Op::set_var:
        return hook_.vars[now.number] != nullptr && write(to, left, *hook_.vars[now.number], own_vars());
      case Op::set_own_field:
        return turn_.find(*now.record) != nullptr && write(to, left, *now.field, turn_.edit(*now.record));
      case Op::set_message_field: return write(to, left, *now.field, inputs_.message);
      case Op::set_outer: return as<Vec>(left) == nullptr && write_outer(now, left);
      case Op::set_outer_to_new: return write_outer(now, left);
      case Op::send: return address_in(left) && defer(now);
      case Op::broadcast: return as<std::string_view>(left) != nullptr && defer(now);
      case Op::after:
      case Op::every: return as<Int>(left) != nullptr && put(to, next_timer()) && defer(now);
      case Op::cancel: return is_nil(left) || (as<Int>(left) != nullptr && defer(now));
      case Op::wait: return as<Int>(left) != nullptr && *as<Int>(left) > 0 && defer(now);
      case Op::draw:
      case Op::die: return defer(now);
      case Op::fill: return fill(left, *now.field, hook_.effects[now.number].record);
      default: return calculate(now.op, to, left, registers[now.right]);
    }
  }

  bool calculate(Op op, Operand& to, const Operand& left, const Operand& right) {
    switch (op) {
      case Op::add: return add_or_subtract(to, left, right, std::plus());
      case Op::subtract: return subtract(to, left, right);
      case Op::multiply: return multiply(to, left, right);
      case Op::divide: return divide(to, left, right);
      case Op::floor_divide: return floor_divide(to, left, right);
      case Op::modulo: return modulo(to, left, right);
      case Op::power: return on_numbers(to, left, right, exponential::pow);
      case Op::negate: return negate(to, left);
      case Op::bit_and: return on_bits(to, left, right, std::bit_and());
      case Op::bit_or: return on_bits(to, left, right, std::bit_or());
      case Op::bit_xor: return on_bits(to, left, right, std::bit_xor());
      case Op::shift_left: return on_bits(to, left, right, shifted);
      case Op::shift_right:
        return on_bits(to, left, right, [](auto bits, auto count) { return shifted(bits, -count); });
      case Op::equal: return equal(to, left, right);
      case Op::less: return compare(to, left, right, std::less());
      case Op::less_or_equal: return compare(to, left, right, std::less_equal());
      case Op::logical_not: return put(to, !is_true(left));
      case Op::length: return as<std::string_view>(left) != nullptr && put(to, Int(as<std::string_view>(left)->size()));
      case Op::concatenate: return concatenate(to, left, right);
      case Op::floor: return round_to_integer(to, left, [](Number x) { return std::floor(x); });
      case Op::ceil: return round_to_integer(to, left, [](Number x) { return std::ceil(x); });
      case Op::abs: return absolute(to, left);
      case Op::min: return first_of(to, left, right, std::less());
      case Op::max: return first_of(to, left, right, std::greater());
      case Op::sqrt: return on_number(to, left, [](Number x) { return std::sqrt(x); });
      case Op::sin: return on_number(to, left, trig::sin);
      case Op::cos: return on_number(to, left, trig::cos);
      case Op::atan: return on_numbers(to, left, right, trig::atan2);
      case Op::random_fraction: return put(to, turn_.object().random.fraction());
      case Op::random_between:
        return are_integers(left, right) && *as<Int>(left) <= *as<Int>(right) &&
               put(to, turn_.object().random.between(*as<Int>(left), *as<Int>(right)));
      case Op::make_vec: return on_numbers(to, left, right, [](Number x, Number y) { return Vec{x, y}; });
      case Op::vec_x: return as<Vec>(left) != nullptr && put(to, as<Vec>(left)->x);
      case Op::vec_y: return as<Vec>(left) != nullptr && put(to, as<Vec>(left)->y);
      case Op::vec_length: return as<Vec>(left) != nullptr && put(to, as<Vec>(left)->length());
      case Op::vec_dot: return dot(to, left, right);
      default: return false;
    }
  }

  bool concatenate(Operand& to, const Operand& left, const Operand& right) {
    if (std::size_t(letters_.end() - free_letters_) < 2 * Kernel::longest_text) return false;
    const char* const first = free_letters_;
    for (const Operand* part : {&left, &right}) {
      if (const auto* text = as<std::string_view>(*part)) {
        free_letters_ = std::ranges::copy(*text, free_letters_).out;
      } else if (const auto* integer = as<Int>(*part)) {
        free_letters_ = std::to_chars(free_letters_, letters_.end(), *integer).ptr;
      } else {
        return false;
      }
    }
    return put(to, std::string_view(first, free_letters_));
  }

  Vm& vm() const { return static_cast<Vm&>(*turn_.vm); }
  void* own_vars() const { return turn_.object().data.data(); }
  const void* published(const Address& who, const RecordType& component) const {
    return turn_.store.find(who, component, Version::published);
  }
  static bool put_row(Operand& to, const void* row) {
    return row != nullptr ? put(to, Row{row}) : put(to, std::monostate());
  }

  bool write(Operand& former, const Operand& value, const Field& field, void* record) {
    return load(former, field, record) && writes_.add({&former, &field, record}) && store(value, field, record);
  }

  /// The record is used again and again, and the same fields are filled each time.
  static bool fill(const Operand& value, const Field& field, AnyRecord& record) {
    return store(value, field, record.data()) || fill_with_text_or_default(value, field, record);
  }
  [[gnu::noinline]] static bool fill_with_text_or_default(const Operand& value, const Field& field, AnyRecord& record) {
    if (is_nil(value)) {
      field.set(record.data(), field.get(record.type().defaults()));
      return true;
    }
    if (field.type != FieldType::string || as<std::string_view>(value) == nullptr) return false;
    member<std::string>(field, record.data()) = *as<std::string_view>(value);
    return true;
  }

  bool defer(const Instruction& effect) {
    hook_.effects[effect.number].random = turn_.object().random;
    return effects_.add(&effect);
  }

  Timer next_timer() {
    const Timers* timers = turn_.object().timers();
    return (timers == nullptr ? 0 : timers->last_id()) + ++timers_set_;
  }

  Operand& outer_register(std::size_t number) const { return hook_.registers[hook_.shortcut->kernel.outer[number].at]; }

  /// An upvalue stays on the stack, which keeps a string alive.
  bool read_outer(Operand& to, int number) {
    if (outer_known_[number]) return copy(to, outer_register(number));
    if (inputs_.loop != nullptr) return copy(to, inputs_.loop->local(number));
    lua_getupvalue(vm().main, inputs_.function, number + 1);
    outer_known_[number] = true;
    return read_operand(outer_register(number), vm().main, -1) && copy(to, outer_register(number));
  }

  bool write_outer(const Instruction& now, const Operand& value) {
    if (as<Row>(value) != nullptr || (inputs_.loop != nullptr && !inputs_.loop->may_assign(now.number, value)))
      return false;
    outer_known_[now.number] = true;
    return copy(outer_register(now.number), value) && effects_.add(&now);
  }

  void set_outer(int number, const Operand& value) const {
    if (inputs_.loop != nullptr) return inputs_.loop->assign(number, value, inputs_.thread);
    push_operand(vm().main, value);
    lua_setupvalue(vm().main, inputs_.function, number + 1);
  }

  [[gnu::noinline]] void take_back_writes() const {
    const std::span writes = writes_.steps();
    std::for_each(writes.rbegin(), writes.rend(), [](Write each) { store(*each.former, *each.field, each.record); });
  }

  /// An audit comes when it would have, had Lua been called and given a copy of the message.
  void count_towards_audit() const {
    auto& instance = static_cast<Instance&>(*turn_.object().script);
    if (!vm().budget.in_call()) vm().budget.count_call(instance.account);
    const RecordType* message = hook_.shortcut->record;
    if (message != nullptr && !message->plain() && !hook_.shortcut->borrows)
      vm().budget.note_copy(instance.account, footprint({*message, inputs_.message}));
  }

  void carry_out_effects() const {
    const Random random_after = turn_.object().random;
    for (const Instruction* effect : effects_.steps()) {
      const Operand& operand = hook_.registers[effect->left];
      sets_outer(effect->op) ? set_outer(effect->number, operand) : carry_out(*effect, operand);
    }
    turn_.object().random = random_after;
    vm().kernel_call = {};
  }

  void carry_out(const Instruction& effect, const Operand& operand) const try {
    const Self me(turn_);
    const auto& [record, random] = hook_.effects[effect.number];
    me.random() = random;
    vm().kernel_call = {hook_.shortcut, effect.number, inputs_.thread};
    switch (effect.op) {
      case Op::send: return turn_.send(*address_in(operand), record);
      case Op::broadcast: return me.broadcast(*as<std::string_view>(operand), record);
      case Op::after: return void(me.after(*as<Int>(operand), record));
      case Op::every: return void(me.every(*as<Int>(operand), record));
      case Op::draw: return draw_figure(me, record);
      case Op::cancel: return me.cancel(*as<Int>(operand));
      case Op::die: return me.die();
      case Op::wait: return turn_.wait(*as<Int>(operand), nullptr);
      default: return;
    }
  } catch (const Error& error) {
    fail_as_in_lua(error);
  }

  /// Throws what Lua would have.
  [[noreturn, gnu::noinline]] void fail_as_in_lua(const Error& error) const {
    take_back_writes();  // Its message goes back to the sender as it came.
    Problem problem = vm().running_at();
    problem.message = error.problems().front().message;
    vm().kernel_call = {};
    throw Error({problem});
  }

  Turn& turn_;
  Hook& hook_;
  const KernelInputs& inputs_;
  const Random random_before_;
  Timer timers_set_ = 0;
  std::array<bool, Kernel::most_outer_locals> outer_known_{};
  Trail<Write> writes_;
  Trail<const Instruction*> effects_;
  std::array<char, 8 * Kernel::longest_text> letters_;
  char* free_letters_ = letters_.data();
};

}  // namespace

[[gnu::noinline, gnu::flatten]] KernelEnd run_kernel(Turn& turn, Hook& hook, const KernelInputs& inputs) {
  if (hook.bound_to != turn.kind().data.get()) bind(hook, turn);
  return KernelRun(turn, hook, inputs).run();
}

/// A kernel counts no steps, so it is only for a call in which Lua would count none.
KernelEnd run_without_vm(Turn& turn, Hook& hook, const KernelInputs& inputs) {
  auto& instance = static_cast<Instance&>(*turn.object().script);
  if (static_cast<Vm&>(*turn.vm).budget.would_begin_with_audit_due(instance.account)) return KernelEnd::bailed_out;
  ++instance.calls_without_vm;
  return run_kernel(turn, hook, inputs);
}

Operand operand_at(lua_State* lua, int index) {
  Operand found;
  return read_operand(found, lua, index) ? found : Row();
}

[[gnu::noinline]] void push_operand(lua_State* lua, const Operand& operand) {
  const auto push = [lua]<class T>(const T& held) {
    if constexpr (std::is_same_v<T, std::string_view>) {
      push_text(lua, held);
    } else if constexpr (std::is_same_v<T, std::monostate> || std::is_same_v<T, Row>) {
      lua_pushnil(lua);
    } else {
      push_value(lua, held);
    }
  };
  std::visit(push, operand);
}

}  // namespace troupe::detail::script
