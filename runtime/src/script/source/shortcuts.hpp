// Settles as a scene loads what would otherwise be looked up in every turn. A shortcut changes nothing but the time
// that code takes: its results, errors and steps are those of the code as written. Plain values: any thread.
#pragma once

#include <set>

#include <troupe/detail/declarations.hpp>

#include "script/source/kernel.hpp"
#include "script/source/rewriting.hpp"

namespace troupe::detail::script {

/// An intrinsic that does in one call what the script wrote as several.
struct Shortcut {
  enum class Form : std::uint8_t {
    // A path to a field. Each may be read, and the first three written.
    var,        ///< self.VAR
    own,        ///< self.COMPONENT.FIELD
    own_local,  ///< X.FIELD, after `local X = self.COMPONENT`
    of_var,     ///< self.VAR.COMPONENT.FIELD
    of_ref,     ///< X.COMPONENT.FIELD, where X can only be a ref or nil
    of_name,    ///< world.get(X).COMPONENT.FIELD
    // A call whose last argument is a table of fields, which is never made.
    send,
    broadcast,
    after,
    every,
    draw,
    spawn,
    /// Follows `function tick()` or `function on.MESSAGE(m)`, and marks the function as one that has a kernel, or that
    /// borrows, or both.
    hook,
    /// The `wait` that ends the body of a loop that has a kernel. See bindings/waiting_loop.hpp.
    loop
  };
  /// An entry of a spawn's table. Its value is one argument, or for a component whose table is written out, one for
  /// each of the fields.
  struct Entry {
    bool operator==(const Entry&) const = default;

    std::string key;
    int argument = 0;
    const RecordType* component = nullptr;
    std::vector<const Field*> fields;
  };
  bool operator==(const Shortcut&) const = default;
  /// Of what a path leads to.
  FieldType type() const { return fields.empty() ? var_type : fields.front()->type; }

  Form form;
  bool writes = false;
  std::string var;
  FieldType var_type{};
  const RecordType* record = nullptr;
  std::vector<const Field*> fields;
  std::string origin;  ///< Of X, for errors.

  // Of a spawn.
  std::vector<Entry> entries;  ///< By key, which is the order in which a table is read.
  bool result_is_used = true;  ///< A ref is slow to make.

  // Of a hook or a loop.
  std::string file_label;
  Kernel kernel;

  // Of a hook.
  std::string key;  ///< In `on`, or among the globals.
  /// It does no more with its message than to read the numbers and booleans in `fields`. So it can be lent a table of
  /// those, and needs no copy.
  bool borrows = false;
};

/// Of the text in `"north" .. n + 1`, if that is to be one call.
inline constexpr std::size_t longest_stem = 32;

/// The name among the intrinsics of the nth shortcut.
inline std::string shortcut_name(std::size_t number) { return "shortcut" + std::to_string(number); }

/// What holds for all the scripts of a scene.
struct SceneFacts {
  const Declarations& declared;
  /// The globals of the library and the API that no script can have replaced. Each is also among the intrinsics.
  std::set<std::string, std::less<>> fixed_globals;
  std::vector<Shortcut>& shortcuts;  ///< New ones are added here.
  bool has_ordinary_lua;             ///< Kernels keep only those rules.
};

/// Makes the source repeatable, and takes every shortcut that it can.
void rewrite_with_shortcuts(Rewrite& rewrite, const SceneFacts& facts, const std::string& file_label);

}  // namespace troupe::detail::script
