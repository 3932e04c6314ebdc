// A recursive descent over Lua 5.4's grammar. It reports no errors, since Lua has been through the source first, which
// has also bounded how deeply it nests.
#include "script/source/syntax.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "script/source/tokens.hpp"

namespace troupe::detail::script {
namespace {

using Form = Expression::Form;
using Use = Expression::Use;

struct Operator {
  std::string_view token;
  int left;  ///< How tightly it binds on each side.
  int right;
};

constexpr int unary_binding = 12;
constexpr std::array<Operator, 21> operators{
    {{"or", 1, 1},  {"and", 2, 2}, {"<", 3, 3},   {">", 3, 3},   {"<=", 3, 3},   {">=", 3, 3},  {"~=", 3, 3},
     {"==", 3, 3},  {"|", 4, 4},   {"~", 5, 5},   {"&", 6, 6},   {"<<", 7, 7},   {">>", 7, 7},  {"..", 9, 8},
     {"+", 10, 10}, {"-", 10, 10}, {"*", 11, 11}, {"/", 11, 11}, {"//", 11, 11}, {"%", 11, 11}, {"^", 14, 13}}};

bool is_string(std::string_view token) {
  return token.starts_with('"') || token.starts_with('\'') || (token.starts_with('[') && token.size() > 1);
}

class Parser {
 public:
  explicit Parser(Syntax& syntax) : syntax_(syntax) {}

  std::vector<Statement> block() {
    const std::size_t outer = scope_.size();
    std::vector<Statement> found = statements();
    scope_.resize(outer);
    return found;
  }

 private:
  using Parts = std::vector<Expression*>;

  static std::vector<const Expression*> as_const(const Parts& parts) { return {parts.begin(), parts.end()}; }

  std::string_view peek(std::size_t ahead = 0) const {
    return at_ + ahead < syntax_.tokens.size() ? syntax_.tokens[at_ + ahead] : "";
  }
  bool at_any(std::initializer_list<std::string_view> tokens) const {
    return std::ranges::find(tokens, peek()) != tokens.end();
  }
  bool take(std::string_view token) { return peek() == token && ++at_ > 0; }
  bool at_end_of_block() const { return at_any({"", "end", "else", "elseif", "until"}); }

  /// It ends with the token that was taken last.
  Expression* add(Form form, std::size_t first, std::size_t mark, const Parts& parts = {}) {
    Expression& added = syntax_.expressions.emplace_back(Expression{form, first, at_ - 1, mark, as_const(parts)});
    for (Expression* part : parts) part->parent = &added;
    return &added;
  }

  Local& declare(std::string_view name) {
    const Local local{.name = name, .function_depth = function_depth_, .previous = last_in_scope()};
    return *scope_.emplace_back(&syntax_.locals.emplace_back(local));
  }
  const Local* last_in_scope() const { return scope_.empty() ? nullptr : scope_.back(); }
  Local* find(std::string_view name) const {
    const auto found = std::find_if(scope_.rbegin(), scope_.rend(), [&](Local* local) { return local->name == name; });
    return found == scope_.rend() ? nullptr : *found;
  }
  void assign_to(Expression* target) {
    target->use = Use::target;
    if (target->local != nullptr) find(target->local->name)->reassigned = true;
  }

  std::vector<Statement> statements() {
    std::vector<Statement> found;
    ++block_depth_;
    while (!at_end_of_block()) {
      if (!take(";")) found.push_back(statement());
    }
    --block_depth_;
    return found;
  }

  Statement statement() {
    if (take("do")) return {.form = Statement::Form::choice, .branches = {{nullptr, block_and_end()}}};
    if (take("if")) return branches();
    if (take("local")) return local_declaration();
    if (take("return"))
      return {Statement::Form::exit, as_const(at_end_of_block() || peek() == ";" ? Parts() : values())};
    if (at_any({"goto", "::"})) {
      at_ += peek() == "goto" ? 2 : 3;
    } else if (take("while")) {
      while_loop();
    } else if (take("repeat")) {
      repeat_loop();
    } else if (take("for")) {
      for_loop();
    } else if (take("function")) {
      named_function();
    } else if (!take("break")) {
      return call_or_assignment();
    }
    return {};
  }

  std::vector<Statement> block_and_end() {
    std::vector<Statement> found = block();
    ++at_;
    return found;
  }
  Statement::Branch guarded_block() {
    Expression* condition = value();
    condition->use = Use::condition;
    ++at_;
    return {condition, block()};
  }
  Statement branches() {
    Statement whole{Statement::Form::choice};
    do {
      whole.branches.push_back(guarded_block());
    } while (take("elseif"));
    if (take("else")) whole.branches.push_back({nullptr, block()});
    ++at_;
    return whole;
  }

  void while_loop() {
    const std::size_t first = at_ - 1;
    Expression* condition = value();
    condition->use = Use::condition;
    syntax_.loops.push_back(with_body({.first = first, .condition = condition}));
  }
  Loop with_body(Loop loop) {
    const std::size_t outer = scope_.size();
    loop.opening = at_++;
    loop.body = statements();
    loop.last = at_++;
    loop.last_in_scope = last_in_scope();
    scope_.resize(outer);
    return loop;
  }

  void repeat_loop() {
    const std::size_t outer = scope_.size();
    statements();
    ++at_;
    value()->use = Use::condition;
    scope_.resize(outer);
  }

  std::vector<std::string_view> names() {
    std::vector<std::string_view> found;
    do {
      found.push_back(syntax_.tokens[at_++]);
      if (take("<")) at_ += 2;
    } while (take(","));
    return found;
  }

  void for_loop() {
    const std::size_t first = at_ - 1;
    const std::vector<std::string_view> variables = names();
    const bool generic = syntax_.tokens[at_++] == "in";
    const Parts heads = values();
    const std::size_t outer = scope_.size();
    for (const std::string_view name : variables) declare(name);
    if (generic && heads.size() == 1) {
      heads.front()->use = Use::iterator;
      if (variables.size() > 1) scope_[outer + 1]->item_of = heads.front();
    }
    Loop loop = with_body({.first = first, .counter = scope_[outer], .limit = heads.back()});
    if (!generic && heads.size() == 2) syntax_.loops.push_back(std::move(loop));
    scope_.resize(outer);
  }

  void named_function() {
    Expression* target = name();
    bool is_method = false;
    while (at_any({".", ":"})) {
      is_method = peek() == ":";
      at_ += 2;
      target = add(Form::field, target->first, at_ - 1, {target});
    }
    assign_to(target);
    syntax_.definitions.push_back({target, function_body(is_method)});
  }

  const Function* function_body(bool is_method) {
    const std::size_t outer = scope_.size();
    Function& function = syntax_.functions.emplace_back();
    function.is_outermost = ++function_depth_ == 1;
    if (is_method) function.parameters.push_back(&declare("self"));
    for (++at_; !take(")"); take(",")) function.parameters.push_back(&declare(syntax_.tokens[at_++]));
    function.last_in_scope = last_in_scope();
    function.first = at_ - 1;
    function.body = block_and_end();
    function.last = at_ - 1;
    --function_depth_;
    scope_.resize(outer);
    return &function;
  }

  Statement local_declaration() {
    if (take("function")) {
      Local& local = declare(syntax_.tokens[at_++]);
      local.function = function_body(false);
      return {};
    }
    const std::size_t first = at_;
    const std::vector<std::string_view> variables = names();
    const bool closes = std::ranges::count(std::span(syntax_.tokens).subspan(first, at_ - first), "close") > 0;
    Statement declaration{closes ? Statement::Form::other : Statement::Form::declaration,
                          as_const(take("=") ? values() : Parts())};
    for (std::size_t index = 0; index < variables.size(); ++index) {
      Local& local = declare(variables[index]);
      local.first_value = index < declaration.values.size() ? declaration.values[index] : nullptr;
      declaration.locals.push_back(&local);
    }
    return declaration;
  }

  Statement call_or_assignment() {
    if (peek() == "(") syntax_.opening_parentheses.push_back(at_);
    Parts targets{suffixed()};
    if (!at_any({"=", ","})) {
      targets.front()->use = block_depth_ == 1 ? Use::top_statement : Use::statement;
      return {Statement::Form::call, as_const(targets)};
    }
    while (take(",")) targets.push_back(suffixed());
    for (Expression* target : targets) assign_to(target);
    const std::size_t equals = at_++;
    const Parts given = values();
    if (targets.size() == 1 && given.size() == 1)
      add(Form::assignment, targets[0]->first, equals, {targets[0], given[0]});
    return {Statement::Form::assignment, as_const(given), as_const(targets)};
  }

  Parts values() {
    Parts found{value()};
    while (take(",")) found.push_back(value());
    return found;
  }

  Expression* value(int binding = 0) {
    const std::size_t first = at_;
    const bool unary = take("not") || take("-") || take("~") || take("#");
    Expression* left = unary ? add(Form::unary, first, first, {value(unary_binding)}) : operand();
    for (;;) {
      const auto* next = std::ranges::find(operators, peek(), &Operator::token);
      if (next == operators.end() || next->left <= binding) return left;
      const std::size_t mark = at_++;
      left = add(Form::binary, first, mark, {left, value(next->right)});
    }
  }

  Expression* operand() {
    const std::size_t first = at_;
    if (peek() == "{") return table();
    if (take("function")) {
      function_body(false);
      return add(Form::function, first, first);
    }
    const bool literal = at_any({"nil", "true", "false"}) || is_numeral(peek());
    const Form form = literal             ? Form::literal
                      : is_string(peek()) ? Form::text
                      : peek() == "..."   ? Form::varargs
                                          : Form::name;
    if (form == Form::name) return suffixed();
    ++at_;
    return add(form, first, first);
  }

  Expression* name() {
    ++at_;
    Expression* named = add(Form::name, at_ - 1, at_ - 1);
    named->local = find(syntax_.mark(*named));
    named->upvalue = named->local != nullptr && named->local->function_depth < function_depth_;
    if (named->upvalue) find(named->local->name)->captured = true;
    named->global = named->local == nullptr && find("_ENV") == nullptr;
    return named;
  }

  /// A value, and the bracket that closes it.
  Expression* bracketed() {
    Expression* inner = value();
    ++at_;
    return inner;
  }

  Expression* suffixed() {
    const std::size_t first = at_;
    for (Expression* whole = take("(") ? add(Form::parentheses, first, first, {bracketed()}) : name();;) {
      if (take(".")) {
        ++at_;
        whole = add(Form::field, first, at_ - 1, {whole});
      } else if (take("[")) {
        whole = add(Form::index, first, first, {whole, bracketed()});
      } else if (take(":")) {
        ++at_;
        whole = call(Form::method, whole);
      } else if (at_any({"(", "{"}) || is_string(peek())) {
        whole = call(Form::call, whole);
      } else {
        return whole;
      }
    }
  }

  Expression* call(Form form, Expression* callee) {
    const std::size_t mark = at_;
    Parts parts{callee};
    if (!take("(")) {
      parts.push_back(operand());
    } else {
      for (; !take(")"); take(",")) parts.push_back(value());
    }
    return add(form, callee->first, mark, parts);
  }

  Expression* table() {
    const std::size_t first = at_++;
    Parts entries;
    while (!take("}")) {
      entries.push_back(entry());
      if (at_any({",", ";"})) ++at_;
    }
    return add(Form::table, first, first, entries);
  }

  Expression* entry() {
    const std::size_t first = at_;
    if (take("[")) {
      Expression* key = bracketed();
      ++at_;
      return add(Form::keyed_entry, first, first, {key, value()});
    }
    if (peek(1) != "=") return value();
    at_ += 2;
    return add(Form::named_entry, first, first, {value()});
  }

  Syntax& syntax_;
  std::size_t at_ = 0;
  std::vector<Local*> scope_;
  int function_depth_ = 0;
  int block_depth_ = 0;
};

}  // namespace

bool Local::sees(const Local& other) const {
  const Local* named = this;
  while (named != nullptr && named->name != other.name) named = named->previous;
  return named == &other;
}

Syntax::Syntax(std::string_view text) : source(text), tokens(tokens_of(text)) {
  for (const char& letter : text) {
    if (letter == '\n') line_ends.push_back(&letter);
  }
  Parser(*this).block();
}

std::string_view Syntax::plain_text(const Expression& expression) const {
  const std::string_view token = mark(expression);
  const bool plain = expression.form == Form::text && token[0] != '[' && token.find('\\') == std::string_view::npos;
  return plain ? token.substr(1, token.size() - 2) : "";
}

int Syntax::line_of(std::size_t token) const {
  return 1 + static_cast<int>(std::ranges::lower_bound(line_ends, tokens[token].data()) - line_ends.begin());
}

}  // namespace troupe::detail::script
