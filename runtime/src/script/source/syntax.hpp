// The functions and expressions of a Lua chunk, and what each name in it stands for. Plain values: any thread.
#pragma once

#include <cstdint>
#include <deque>
#include <string_view>
#include <vector>

namespace troupe::detail::script {

struct Expression;
struct Function;

struct Local {
  /// Whether the other's name stands for it where this is the last local in scope.
  bool sees(const Local& other) const;

  std::string_view name;
  int function_depth = 0;
  const Expression* first_value = nullptr;  ///< What `local name = ...` gave it.
  const Expression* item_of = nullptr;      ///< For the `v` of `for k, v in X`, this is X.
  const Function* function = nullptr;       ///< Of `local function name`.
  const Local* previous = nullptr;          ///< The last to be declared of those that are in scope here.
  bool reassigned = false;
  bool captured = false;  ///< By a function within its own.
};

struct Expression {
  enum class Form : std::uint8_t {
    name,
    literal,  ///< nil, true, false or a numeral.
    text,
    varargs,
    function,
    parentheses,  ///< Of its one part, as are the next two.
    unary,
    field,   ///< `a.b`. Its mark is the `b`.
    index,   ///< Two parts, as has the next.
    binary,  ///< Its mark is the operator.
    call,    ///< Its parts are the function, and the arguments. Its mark is their first token.
    method,  ///< The same, with the object in place of the function.
    table,   ///< Its parts are items, and the next two.
    named_entry,
    keyed_entry,
    assignment  ///< A statement with one target and one value, which are its parts. Its mark is the `=`.
  };
  /// What the statement around an outermost expression does with it.
  enum class Use : std::uint8_t { value, target, condition, iterator, statement, top_statement };

  bool is_multiple() const { return form == Form::call || form == Form::method || form == Form::varargs; }

  Form form;
  std::size_t first;  ///< These three count tokens.
  std::size_t last;
  std::size_t mark;
  std::vector<const Expression*> parts;
  const Expression* parent = nullptr;
  Use use = Use::value;
  // Of a name. With no local, it is looked up in _ENV.
  const Local* local = nullptr;
  bool upvalue = false;
  bool global = false;  ///< _ENV is the one that the chunk was given.
};

struct Statement {
  enum class Form : std::uint8_t {
    declaration,
    assignment,
    call,
    choice,  ///< `if`, or `do`, which has one branch.
    exit,    ///< `return`
    other    ///< Such as a loop.
  };
  struct Branch {
    const Expression* condition;  ///< Null if it is always taken.
    std::vector<Statement> body;
  };

  Form form = Form::other;
  std::vector<const Expression*> values;
  std::vector<const Expression*> targets;
  std::vector<const Local*> locals;
  std::vector<Branch> branches;
};

struct Function {
  std::size_t first = 0;  ///< These two count tokens: the `)` after the parameters, and the `end`.
  std::size_t last = 0;
  bool is_outermost = false;
  std::vector<const Local*> parameters;
  const Local* last_in_scope = nullptr;  ///< At the start of the body.
  std::vector<Statement> body;
};

/// `while CONDITION do`, or `for COUNTER = FIRST, LIMIT do`.
struct Loop {
  std::size_t first = 0;  ///< These three count tokens: the keyword, the `do` and the `end`.
  std::size_t opening = 0;
  std::size_t last = 0;
  const Expression* condition = nullptr;
  const Local* counter = nullptr;
  const Expression* limit = nullptr;
  std::vector<Statement> body;
  const Local* last_in_scope = nullptr;  ///< At the end of the body.
};

/// The statement `function TARGET(...) ... end`.
struct Definition {
  const Expression* target;
  const Function* function;
};

/// It borrows the source, which Lua must have found to be valid.
struct Syntax {
  explicit Syntax(std::string_view text);
  Syntax(const Syntax&) = delete;
  Syntax& operator=(const Syntax&) = delete;

  std::string_view mark(const Expression& expression) const { return tokens[expression.mark]; }
  bool is_global(const Expression& expression, std::string_view name) const {
    return expression.global && mark(expression) == name;
  }
  /// What stands between the quotes of a string with no escapes; otherwise nothing.
  std::string_view plain_text(const Expression& expression) const;
  int line_of(std::size_t token) const;

  std::string_view source;
  std::vector<std::string_view> tokens;
  std::deque<Expression> expressions;  ///< Each comes after its parts.
  std::deque<Local> locals;
  std::deque<Function> functions;
  std::vector<Definition> definitions;
  std::vector<Loop> loops;
  std::vector<const char*> line_ends;
  std::vector<std::size_t> opening_parentheses;  ///< Those that begin a statement.
};

}  // namespace troupe::detail::script
