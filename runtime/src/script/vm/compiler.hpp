// From the text of a script to the function that Vm::bind_chunk takes. Any thread.
#pragma once

#include <functional>
#include <string>

#include "script/source/rewriting.hpp"

namespace troupe::detail::script {

/// Either is empty.
struct Compiled {
  std::string bytecode;
  std::string error;  ///< In Lua's words, which begin with the chunk's name and the line.
};

/// `name` is Lua's name for the chunk. Only if the text is valid does `change` get to see it.
Compiled compile(std::string_view text, const std::string& name, const std::function<void(Rewrite&)>& change);

/// The changes that every script gets, if its model has ordinary Lua.
inline void make_all_repeatable(Rewrite& rewrite) {
  for (const Expression& expression : rewrite.syntax.expressions) make_repeatable(rewrite, expression);
}

}  // namespace troupe::detail::script
