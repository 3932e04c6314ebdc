// Each expression gets a register of its own, which nothing writes afterwards, so an effect can read its operand when
// the kernel has finished. The file's local functions are inlined.
#include "script/source/kernel_compiler.hpp"

#include <charconv>
#include <map>
#include <numbers>
#include <span>

#include "records/fields.hpp"
#include "script/source/kernel_assembler.hpp"
#include "script/source/resolver.hpp"
#include "script/source/tokens.hpp"

namespace troupe::detail::script {
namespace {

/// With all that it inlines, a kernel stays short of the steps that a call is first granted. So Lua would count none.
constexpr std::size_t most_pieces = 1600;
constexpr std::size_t deepest_inlining = 8;
constexpr std::size_t most_tokens_in_a_constant = 32;

const std::map<std::string_view, Op> binary_ops{
    {"+", Op::add},         {"-", Op::subtract},       {"*", Op::multiply},
    {"/", Op::divide},      {"//", Op::floor_divide},  {"%", Op::modulo},
    {"^", Op::power},       {"&", Op::bit_and},        {"|", Op::bit_or},
    {"~", Op::bit_xor},     {"<<", Op::shift_left},    {">>", Op::shift_right},
    {"==", Op::equal},      {"~=", Op::equal},         {"<", Op::less},
    {">", Op::less},        {"<=", Op::less_or_equal}, {">=", Op::less_or_equal},
    {"..", Op::concatenate}};
const std::map<std::string_view, Op> functions_of_one_number{
    {"floor", Op::floor}, {"ceil", Op::ceil}, {"abs", Op::abs}, {"sqrt", Op::sqrt}, {"sin", Op::sin}, {"cos", Op::cos}};

template <class T, class... Base>
std::optional<T> parse_whole(std::string_view text, Base... base) {
  T value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base...);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

class KernelCompiler : public Resolver, KernelAssembler {
  using Form = Expression::Form;

 public:
  using Resolver::Resolver;

  Kernel compile(const Function& hook, const RecordType* message) {
    if (!afford(hook.first, hook.last)) return {};
    calls_.push_back({hook.first});
    last_in_scope_ = hook.last_in_scope;
    std::vector<Known> arguments;
    if (message != nullptr && !hook.parameters.empty())
      arguments.push_back({compute(Op::message), message, Known::Whose::message});
    kernel_.reads_sender = message != nullptr && hook.parameters.size() > 1;
    if (kernel_.reads_sender) arguments.push_back({compute(Op::sender)});
    run_body(hook, arguments);
    return assembled();
  }

  Kernel compile(const Loop& loop) {
    const Expression* wait = final_wait(loop);
    if (wait == nullptr || !afford(loop.first, loop.last)) return {};
    calls_.push_back({loop.first});
    last_in_scope_ = loop.last_in_scope;
    is_loop_ = true;
    loop.counter != nullptr ? count_round(*loop.counter, *loop.limit) : require(value_of(*loop.condition).at);
    run(std::span(loop.body).first(loop.body.size() - 1));
    effect(Op::wait, *wait, value_of(*wait->parts[1]).at);
    emit({Op::finish});
    return assembled();
  }

 private:
  /// A value's register, and its type if it can only be a record or nil.
  struct Known {
    enum class Whose : std::uint8_t { snapshot, own, message };

    Register at = nil;
    const RecordType* record = nullptr;
    Whose whose = Whose::snapshot;
  };
  /// The outermost code, or a function that is being inlined.
  struct Call {
    std::size_t first_token;
    Kernel::Frame frame;
    bool is_tail = false;
    Register result = nil;
    Label end;
  };

  /// Counts the tokens from `first` to `last` towards the kernel's length, if there is room for them.
  bool afford(std::size_t first, std::size_t last) {
    if (!is_reachable() || pieces_ + (last - first) > most_pieces) return false;
    const std::string_view end = syntax_.tokens[last];
    pieces_ += pieces_of({syntax_.tokens[first].data(), end.data() + end.size()}).size();
    return pieces_ <= most_pieces;
  }

  // Statements.

  const Expression* final_wait(const Loop& loop) const {
    if (loop.body.empty() || loop.body.back().form != Statement::Form::call) return nullptr;
    const Expression* call = loop.body.back().values.front();
    const bool takes_one = call->form == Form::call && mark(*call) == "(" && call->parts.size() == 2;
    return takes_one && is_fixed(*call->parts[0], "wait") ? call : nullptr;
  }

  /// Lua works the limit out once, so it must be one that cannot change.
  void count_round(const Local& counter, const Expression& limit) {
    const bool is_fixed_local = limit.local != nullptr && !limit.local->reassigned;
    if (counter.reassigned || !(is_fixed_local || (is_short(limit) && is_constant(limit)))) return void(bail_out());
    const Register one = constant(Int{1});
    const Register former = reach_outer(Op::outer, &counter, nil);
    const Register next = compute(Op::add, former, one);
    const std::size_t rounds = add_outer(nullptr);
    require(compute(Op::less, former, next));  // It could wrap round.
    require(compute(Op::less_or_equal, next, value_of(limit).at));
    reach(Op::set_outer, next, 0);
    reach(Op::set_outer, compute(Op::add, reach(Op::outer, nil, rounds), one), rounds);
    locals_[&counter] = {next};
  }

  void run(std::span<const Statement> block) {
    for (const Statement& statement : block) {
      if (is_reachable()) run(statement);
    }
  }

  void run(const Statement& statement) {
    switch (statement.form) {
      case Statement::Form::declaration: return declare(statement.locals, values_of(statement.values));
      case Statement::Form::assignment: return assign(statement);
      case Statement::Form::call: return void(value_of(*statement.values.front()));
      case Statement::Form::choice: return choose(statement.branches);
      case Statement::Form::exit: return statement.values.size() > 1 ? void(bail_out()) : leave(statement.values);
      case Statement::Form::other: return void(bail_out());
    }
  }

  void declare(const std::vector<const Local*>& locals, std::vector<Known> values) {
    values.resize(locals.size());
    for (std::size_t index = 0; const Local* local : locals) {
      const Known& value = values[index++];
      locals_[local] = local->reassigned ? Known{compute(Op::move, value.at)} : value;
    }
  }

  void assign(const Statement& statement) {
    std::vector<Known> values = values_of(statement.values);
    if (values.size() != statement.targets.size()) return void(bail_out());
    // Lua goes from the last to the first, which would also be the order in which several new vecs were made.
    for (std::size_t index = values.size(); index-- > 0;) {
      const Expression& source = *statement.values[index];
      const bool is_operation = source.form == Form::unary ||
                                (source.form == Form::binary && !is_among(mark(source), {"and", "or"})) ||
                                (source.form == Form::call && is_fixed(*source.parts[0], "vec"));
      store(*statement.targets[index], values[index].at, is_operation && values.size() == 1);
    }
  }

  void store(const Expression& target, Register value, bool is_new) {
    if (target.form == Form::name && locals_.contains(target.local)) {
      emit({Op::move, locals_[target.local].at, value});
    } else if (target.form == Form::name) {
      reach_outer(is_new ? Op::set_outer_to_new : Op::set_outer, target.local, value);
    } else if (is_key_of("self", target)) {
      is_var(mark(target)) ? reach(Op::set_var, value, var_number(target)) : bail_out();
    } else if (target.form == Form::field && is_plain_owner(*target.parts[0])) {
      const Known owner = value_of(*target.parts[0]);
      const Field* field = field_in(owner, target);
      if (field == nullptr || owner.whose == Known::Whose::snapshot) return void(bail_out());
      const Op op = owner.whose == Known::Whose::own ? Op::set_own_field : Op::set_message_field;
      reach(op, value, 0, owner.record, field);
    } else {
      bail_out();
    }
  }

  /// Lua works out a target's owner before the value. For these owners, the order cannot show.
  bool is_plain_owner(const Expression& owner) const { return owner.form == Form::name || is_key_of("self", owner); }

  void choose(const std::vector<Statement::Branch>& branches) {
    Label end;
    for (const Statement::Branch& branch : branches) {
      Label next;
      if (branch.condition != nullptr) jump(Op::jump_unless, next, value_of(*branch.condition).at);
      run(branch.body);
      if (&branch != &branches.back()) jump(Op::jump, end);
      land(next);
    }
    land(end);
  }

  void leave(const std::vector<const Expression*>& results) {
    if (is_loop_ && calls_.size() == 1) return void(bail_out());
    const Expression* result = results.empty() ? nullptr : results.front();
    const Register value = result == nullptr            ? nil
                           : result->form == Form::call ? call(*result, true)
                                                        : value_of(*result).at;
    if (calls_.size() == 1) return void(emit({.op = Op::finish, .left = value}));
    emit({Op::move, calls_.back().result, value});
    jump(Op::jump, calls_.back().end);
  }

  void run_body(const Function& function, std::vector<Known> arguments) {
    declare(function.parameters, std::move(arguments));
    run(function.body);
    leave({});
  }

  // Expressions.

  std::vector<Known> values_of(std::span<const Expression* const> expressions) {
    std::vector<Known> values;
    for (const Expression* each : expressions) values.push_back(value_of(*each));
    return values;
  }

  Known value_of(const Expression& expression) {
    if (!is_reachable()) return {};
    switch (expression.form) {
      case Form::name: return variable(expression.local);
      case Form::literal: return {literal(mark(expression))};
      case Form::text: return {text(expression)};
      case Form::parentheses:
      case Form::named_entry: return value_of(*expression.parts[0]);
      case Form::unary: return {unary(mark(expression), value_of(*expression.parts[0]).at)};
      case Form::binary: return {binary(expression)};
      case Form::field: return field(expression);
      case Form::call: return {call(expression, false)};
      case Form::method: return {method(expression)};
      default: return {bail_out()};
    }
  }

  Register literal(std::string_view token) {
    if (token == "nil") return nil;
    if (token == "true" || token == "false") return constant(token == "true");
    const bool is_hexadecimal = token.starts_with("0x");
    if (const auto integer = parse_whole<Int>(token.substr(is_hexadecimal ? 2 : 0), is_hexadecimal ? 16 : 10))
      return constant(*integer);
    const auto number = parse_whole<Number>(token);
    return number ? constant(*number) : bail_out();
  }

  Register text(const Expression& quoted) {
    const std::string_view letters = syntax_.plain_text(quoted);
    const bool fits = letters.size() + 2 == mark(quoted).size() && letters.size() <= Kernel::longest_text;
    return fits ? constant(std::string(letters)) : bail_out();
  }

  Known variable(const Local* local) {
    if (const auto own = locals_.find(local); own != locals_.end())
      return local->reassigned ? Known{compute(Op::move, own->second.at)} : own->second;
    if (local == nullptr) return {bail_out()};
    if (!is_constant(*local)) return outer_variable(*local);
    const Expression& value = *local->first_value;
    return afford(value.first, value.last) ? value_of(value) : Known{bail_out()};
  }

  Known outer_variable(const Local& local) {
    const Register value = reach_outer(Op::outer, &local, nil);
    const Expression* source = local.reassigned ? nullptr : local.first_value;
    const RecordType* component = source != nullptr && is_key_of("self", *source) ? component_in(*source) : nullptr;
    if (component == nullptr) return {value};
    require(value);
    return {value, component, Known::Whose::own};
  }

  static bool is_short(const Expression& value) { return value.last - value.first <= most_tokens_in_a_constant; }

  /// Such a local is worked out again where it is used. Lua may have no upvalue for it.
  bool is_constant(const Local& local) {
    const Expression* value = local.reassigned ? nullptr : local.first_value;
    if (value == nullptr || !is_short(*value)) return false;
    if (!constants_.contains(&local)) constants_.emplace(&local, is_constant(*value));
    return constants_.at(&local);
  }
  bool is_constant(const Expression& value) {
    if (value.form == Form::name) return value.local != nullptr && is_constant(*value.local);
    const bool is_inert = value.form == Form::literal || value.form == Form::text || value.form == Form::unary ||
                          value.form == Form::binary || value.form == Form::parentheses;
    return is_inert && std::ranges::all_of(value.parts, [&](const Expression* part) { return is_constant(*part); });
  }

  /// What is inlined may use a local whose name is hidden here. A loop has copies, so nothing else may change them.
  Register reach_outer(Op op, const Local* local, Register value) {
    const bool is_visible = local != nullptr && last_in_scope_ != nullptr && last_in_scope_->sees(*local);
    if (!is_reachable() || !is_visible || (is_loop_ && local->reassigned && local->captured)) return bail_out();
    const auto number = std::size_t(std::ranges::find(outer_, local) - outer_.begin());
    if (number == Kernel::most_outer_locals) return bail_out();
    if (number == outer_.size()) add_outer(local);
    kernel_.outer[number].assigned |= sets_outer(op);
    return reach(op, value, number);
  }
  std::size_t add_outer(const Local* local) {
    outer_.push_back(local);
    kernel_.outer.push_back({local != nullptr ? std::string(local->name) : "", fresh(), local == nullptr});
    return outer_.size() - 1;
  }

  Register unary(std::string_view token, Register operand) {
    if (token == "~") return compute(Op::bit_xor, operand, constant(Int{-1}));
    return compute(token == "not" ? Op::logical_not : token == "#" ? Op::length : Op::negate, operand);
  }

  Register binary(const Expression& operation) {
    const std::string_view token = mark(operation);
    const Register left = value_of(*operation.parts[0]).at;
    if (token == "and" || token == "or") {
      Label decided;
      const Register result = compute(Op::move, left);
      jump(token == "and" ? Op::jump_unless : Op::jump_if, decided, left);
      emit({Op::move, result, value_of(*operation.parts[1]).at});
      land(decided);
      return result;
    }
    const Register right = value_of(*operation.parts[1]).at;
    const bool is_reversed = token == ">" || token == ">=";
    const Register result = compute(binary_ops.at(token), is_reversed ? right : left, is_reversed ? left : right);
    return token == "~=" ? compute(Op::logical_not, result) : result;
  }

  std::size_t var_number(const Expression& key) {
    const auto number = std::size_t(std::ranges::find(kernel_.vars, mark(key)) - kernel_.vars.begin());
    if (number == kernel_.vars.size()) kernel_.vars.emplace_back(mark(key));
    return number;
  }

  const Field* field_in(const Known& owner, const Expression& key) const {
    const Field* field = owner.record == nullptr ? nullptr : owner.record->find(mark(key));
    return field == nullptr || holds_list(field->type) ? nullptr : field;
  }

  Known key_of_self(const Expression& key) {
    if (is_var(mark(key))) return {reach(Op::var, nil, var_number(key))};
    if (is_among(mark(key), {"age", "ref"})) return {compute(mark(key) == "age" ? Op::age : Op::own_ref)};
    const RecordType* component = component_in(key);
    if (component == nullptr) return {bail_out()};
    // To use a field is to look for the component anyway.
    const bool is_passed_through = key.parent != nullptr && key.parent->form == Form::field;
    const Register row = is_passed_through ? nil : reach(Op::own_component, nil, 0, component);
    return {row, component, Known::Whose::own};
  }

  Known field(const Expression& key) {
    const Expression& whole = *key.parts[0];
    if (is_fixed(whole, "self")) return key_of_self(key);
    if (is_fixed(whole, "world")) return {mark(key) == "tick" ? compute(Op::tick) : bail_out()};
    if (is_fixed(whole, "math")) return {mark(key) == "pi" ? constant(std::numbers::pi) : bail_out()};
    const RecordType* component = component_in(key);
    if (component != nullptr && !component->plain()) return {bail_out()};  // Lua's copy would count towards an audit.
    if (component != nullptr && is_query(whole, {"get"}) && whole.parts.size() == 2)
      return {reach(Op::component_by_find, value_of(*whole.parts[1]).at, 0, component), component};
    const Known owner = value_of(whole);
    if (const Field* found = field_in(owner, key)) {
      const Op op = owner.whose == Known::Whose::own ? Op::own_field : Op::field;
      return {reach(op, owner.at, 0, owner.record, found)};
    }
    if (owner.record != nullptr) return {bail_out()};
    if (component != nullptr) return {reach(Op::component, owner.at, 0, component), component};
    return {is_among(mark(key), {"x", "y"}) ? compute(mark(key) == "x" ? Op::vec_x : Op::vec_y, owner.at) : bail_out()};
  }

  // Calls. One that returns nothing gives nil here, which as an argument of the library is no more welcome.

  Register method(const Expression& call) {
    const std::string_view name = syntax_.tokens[call.mark - 1];
    const std::vector<Known> operands = values_of(call.parts);
    if (name == "length" && operands.size() == 1) return compute(Op::vec_length, operands[0].at);
    return name == "dot" && operands.size() == 2 ? compute(Op::vec_dot, operands[0].at, operands[1].at) : bail_out();
  }

  Register call(const Expression& call, bool is_tail) {
    if (const std::optional<Shortcut> shortcut = call_with_fields(call)) return post(call, *shortcut);
    const Expression& callee = *call.parts[0];
    std::vector<Known> arguments = values_of(std::span(call.parts).subspan(1));
    const auto takes = [&](std::size_t count, std::string_view name) {
      return arguments.size() == count && is_fixed(callee, name);
    };
    if (callee.local != nullptr) return inline_call(call, std::move(arguments), is_tail);
    if (is_key_of("math", callee)) return call_math(mark(callee), arguments);
    if (is_query(call, {"get"}) && arguments.size() == 1) return compute(Op::find, arguments[0].at);
    if (takes(2, "vec")) return compute(Op::make_vec, arguments[0].at, arguments[1].at);
    if (takes(1, "cancel") && !call.parts[1]->is_multiple()) return effect(Op::cancel, call, arguments[0].at);
    return takes(0, "die") ? effect(Op::die, call) : bail_out();
  }

  Register call_math(std::string_view name, const std::vector<Known>& arguments) {
    const std::size_t count = arguments.size();
    if (count == 1 && functions_of_one_number.contains(name))
      return compute(functions_of_one_number.at(name), arguments[0].at);
    if (count == 2 && name == "atan") return compute(Op::atan, arguments[0].at, arguments[1].at);
    if (count == 0 && name == "random") return compute(Op::random_fraction);
    if (count <= 2 && name == "random")
      return compute(Op::random_between, count == 2 ? arguments[0].at : constant(Int{1}), arguments.back().at);
    if (count < 2 || !is_among(name, {"min", "max"})) return bail_out();
    Register best = arguments.front().at;
    for (const Known& next : std::span(arguments).subspan(1))
      best = compute(name == "min" ? Op::min : Op::max, best, next.at);
    return best;
  }

  /// Each of its locals has one place here, so it cannot be inlined in itself.
  bool is_running(const Function& function) const {
    return std::ranges::any_of(calls_, [&](const Call& call) {
      return call.first_token >= function.first && call.first_token < function.last;
    });
  }

  Register inline_call(const Expression& call, std::vector<Known> arguments, bool is_tail) {
    const Local& callee = *call.parts[0]->local;
    const Function* function = callee.reassigned ? nullptr : callee.function;
    if (function == nullptr || is_running(*function) || calls_.size() == deepest_inlining ||
        !afford(function->first, function->last))
      return bail_out();
    calls_.back().frame.line = syntax_.line_of(call.first);
    calls_.push_back({function->first, {.function = is_tail ? "" : std::string(callee.name)}, is_tail, fresh()});
    run_body(*function, std::move(arguments));
    const Call done = std::move(calls_.back());
    calls_.pop_back();
    land(done.end);
    return done.result;
  }

  Register post(const Expression& call, const Shortcut& shortcut) {
    using enum Shortcut::Form;
    static const std::map<Shortcut::Form, Op> ops{
        {send, Op::send}, {broadcast, Op::broadcast}, {after, Op::after}, {every, Op::every}, {draw, Op::draw}};
    const Register first = shortcut.form == draw ? nil : value_of(*call.parts[1]).at;
    const std::vector<Known> values = values_of(call.parts.back()->parts);
    const Register result = effect(ops.at(shortcut.form), call, first, shortcut.record);
    for (std::size_t index = 0; const Field* field : shortcut.fields)
      reach(Op::fill, values[index++].at, kernel_.effects.size() - 1, nullptr, field);
    return result;
  }

  Register effect(Op op, const Expression& call, Register operand = nil, const RecordType* record = nullptr) {
    calls_.back().frame.line = syntax_.line_of(call.first);
    std::vector<Kernel::Frame>& stack = kernel_.effects.emplace_back(Kernel::Effect{record}).call_stack;
    for (const Call& each : calls_) {
      if (each.is_tail) stack.pop_back();
      stack.push_back(each.frame);
    }
    return reach(op, operand, kernel_.effects.size() - 1);
  }

  const Local* last_in_scope_ = nullptr;
  bool is_loop_ = false;
  std::vector<Call> calls_;
  std::map<const Local*, Known> locals_;  ///< Those that it has declared.
  std::map<const Local*, bool> constants_;
  std::vector<const Local*> outer_;
  std::size_t pieces_ = 0;
};

}  // namespace

Kernel compile_kernel(const Syntax& syntax, const SceneFacts& facts, const Function& hook, const RecordType* message) {
  return KernelCompiler(syntax, facts).compile(hook, message);
}

Kernel compile_kernel(const Syntax& syntax, const SceneFacts& facts, const Loop& loop) {
  return KernelCompiler(syntax, facts).compile(loop);
}

}  // namespace troupe::detail::script
