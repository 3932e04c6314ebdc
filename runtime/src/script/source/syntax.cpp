// A recursive descent over Lua 5.4's grammar. It reports no errors, since Lua has been through the source first, which
// has also bounded how deeply it nests.
#include "script/source/syntax.hpp"

#include <algorithm>
#include <array>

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

  void block() {
    const std::size_t outer = scope_.size();
    statements();
    scope_.resize(outer);
  }

 private:
  using Parts = std::vector<Expression*>;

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
    Expression& added =
        syntax_.expressions.emplace_back(Expression{form, first, at_ - 1, mark, {parts.begin(), parts.end()}});
    for (Expression* part : parts) part->parent = &added;
    return &added;
  }

  Local& declare(std::string_view name) {
    return *scope_.emplace_back(&syntax_.locals.emplace_back(Local{name, function_depth_}));
  }
  Local* find(std::string_view name) const {
    const auto found = std::find_if(scope_.rbegin(), scope_.rend(), [&](Local* local) { return local->name == name; });
    return found == scope_.rend() ? nullptr : *found;
  }
  void assign_to(Expression* target) {
    target->use = Use::target;
    if (target->local != nullptr) find(target->local->name)->reassigned = true;
  }

  void statements() {
    ++block_depth_;
    while (!at_end_of_block()) statement();
    --block_depth_;
  }

  void statement() {
    if (take(";") || take("break")) return;
    if (at_any({"goto", "::"})) {
      at_ += peek() == "goto" ? 2 : 3;
    } else if (take("do")) {
      block_and_end();
    } else if (take("while")) {
      guarded_block();
      ++at_;
    } else if (take("if")) {
      branches();
    } else if (take("repeat")) {
      repeat_loop();
    } else if (take("for")) {
      for_loop();
    } else if (take("function")) {
      named_function();
    } else if (take("local")) {
      local_declaration();
    } else if (take("return")) {
      if (!at_end_of_block() && peek() != ";") values();
    } else {
      call_or_assignment();
    }
  }

  void block_and_end() {
    block();
    ++at_;
  }
  void guarded_block() {
    value()->use = Use::condition;
    ++at_;
    block();
  }
  void branches() {
    do {
      guarded_block();
    } while (take("elseif"));
    if (take("else")) block();
    ++at_;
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
    const std::vector<std::string_view> variables = names();
    const bool generic = syntax_.tokens[at_++] == "in";
    const Parts heads = values();
    const std::size_t outer = scope_.size();
    for (const std::string_view name : variables) declare(name);
    if (generic && heads.size() == 1) {
      heads.front()->use = Use::iterator;
      if (variables.size() > 1) scope_[outer + 1]->item_of = heads.front();
    }
    ++at_;
    block_and_end();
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
    const bool has_parameter = is_method || syntax_.tokens[at_ + 1] != ")";
    const std::size_t first_local = syntax_.locals.size();
    function_body(is_method);
    syntax_.definitions.push_back({target, has_parameter ? &syntax_.locals[first_local] : nullptr, at_ - 1});
  }

  void function_body(bool is_method) {
    const std::size_t outer = scope_.size();
    ++function_depth_;
    if (is_method) declare("self");
    for (++at_; !take(")"); take(",")) declare(syntax_.tokens[at_++]);
    block_and_end();
    --function_depth_;
    scope_.resize(outer);
  }

  void local_declaration() {
    if (take("function")) {
      declare(syntax_.tokens[at_++]);
      return function_body(false);
    }
    const std::vector<std::string_view> variables = names();
    const Parts given = take("=") ? values() : Parts();
    for (std::size_t index = 0; index < variables.size(); ++index) {
      declare(variables[index]).first_value = index < given.size() ? given[index] : nullptr;
    }
  }

  void call_or_assignment() {
    if (peek() == "(") syntax_.opening_parentheses.push_back(at_);
    Parts targets{suffixed()};
    if (!at_any({"=", ","})) {
      targets.front()->use = block_depth_ == 1 ? Use::top_statement : Use::statement;
      return;
    }
    while (take(",")) targets.push_back(suffixed());
    for (Expression* target : targets) assign_to(target);
    const std::size_t equals = at_++;
    const Parts given = values();
    if (targets.size() == 1 && given.size() == 1)
      add(Form::assignment, targets[0]->first, equals, {targets[0], given[0]});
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

Syntax::Syntax(std::string_view text) : source(text), tokens(tokens_of(text)) { Parser(*this).block(); }

std::string_view Syntax::plain_text(const Expression& expression) const {
  const std::string_view token = mark(expression);
  const bool plain = expression.form == Form::text && token[0] != '[' && token.find('\\') == std::string_view::npos;
  return plain ? token.substr(1, token.size() - 2) : "";
}

}  // namespace troupe::detail::script
