// Finds the calls that give the script API more arguments than it takes, which Lua would drop without a word.
// Plain values: any thread.
#pragma once

#include <string>

#include "script/source/syntax.hpp"

namespace troupe::detail::script {

struct OverfullCall {
  std::string global;  ///< That the call goes through. It is no mistake if some script gives that a new meaning.
  int line;
  std::string complaint;
};

/// In the order of their lines.
std::vector<OverfullCall> overfull_calls_in(const Syntax& syntax);

}  // namespace troupe::detail::script
