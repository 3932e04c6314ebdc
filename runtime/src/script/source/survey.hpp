// What a script does with names that other scripts may share. Plain values: any thread.
#pragma once

#include <set>
#include <string>

#include "script/source/syntax.hpp"

namespace troupe::detail::script {

/// Whether a string up to this long takes memory hangs on whether another object of the VM has the same.
inline constexpr std::size_t longest_short_string = 40;

struct Survey {
  Survey() = default;
  explicit Survey(const Syntax& syntax);

  /// True if the file has a global of its own by this name. In `load = load or loadstring`, it means Lua's.
  bool claims(std::string_view global) const {
    return globals_assigned.contains(global) && !(global == "load" && names_loadstring);
  }

  std::set<std::string, std::less<>> globals_assigned;
  bool names_kind = false;
  bool names_loadstring = false;
  bool looks_back = false;      ///< It may call the `receive` that takes a table.
  bool may_assign_any = false;  ///< It hands `_G` or `_ENV` round, or compiles code.
  std::size_t bytes_of_long_strings = 0;
  std::set<std::string> modules_required;
  bool may_require_any = false;      ///< It works a module's name out.
  std::set<std::string> files_read;  ///< Texts that it gives to any `read`.
  bool may_read_any = false;

 private:
  /// It is spelt either `name` or `_G.name`.
  void note_global(const Syntax& syntax, const Expression& global);
};

}  // namespace troupe::detail::script
