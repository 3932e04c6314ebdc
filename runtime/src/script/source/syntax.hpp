// The expressions of a Lua chunk, and what each name in it stands for. Plain values: any thread.
#pragma once

#include <cstdint>
#include <deque>
#include <string_view>
#include <vector>

namespace troupe::detail::script {

struct Expression;

struct Local {
  std::string_view name;
  int function_depth = 0;
  const Expression* first_value = nullptr;  ///< What `local name = ...` gave it.
  const Expression* item_of = nullptr;      ///< For the `v` of `for k, v in X`, this is X.
  bool reassigned = false;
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

/// The statement `function TARGET(PARAMETER, ...) ... end`.
struct Definition {
  const Expression* target;
  const Local* first_parameter;  ///< Null if it has none.
  std::size_t last;              ///< The token `end`.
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

  std::string_view source;
  std::vector<std::string_view> tokens;
  std::deque<Expression> expressions;  ///< Each comes after its parts.
  std::deque<Local> locals;
  std::vector<Definition> definitions;
  std::vector<std::size_t> opening_parentheses;  ///< Those that begin a statement.
};

}  // namespace troupe::detail::script
