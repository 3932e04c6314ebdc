// Changes a script's text as it loads, with every token left on its line. Plain values: any thread.
//
// The new code can name three things that the script cannot: the two of the meter (see tolls.hpp), and a table of
// intrinsics, which are functions of the runtime that all the objects of a VM share.
#pragma once

#include <string>

#include "script/source/syntax.hpp"

namespace troupe::detail::script {

class Rewrite {
 public:
  explicit Rewrite(const Syntax& of);

  /// The code that gives this intrinsic.
  std::string intrinsic(std::string_view name) const { return intrinsics_ + '.' + std::string(name); }

  /// A name that the script does not use, for a local of the new code.
  const std::string& spare_name() const { return spare_; }

  /// Wrap an expression only after its parts.
  void wrap(const Expression& expression, std::string_view before, std::string_view after);
  void replace(std::size_t token, std::string text) { edits_[token].text = std::move(text); }
  /// The tokens from `first` to `last`, with all that has been put round them.
  void erase(std::size_t first, std::size_t last);

  /// A chunk that returns a function whose upvalues are the meter's two and the intrinsics. Given an environment, that
  /// function returns the source as a function in that environment.
  std::string chunk() const;

  const Syntax& syntax;

 private:
  struct Edit {
    std::string before;
    std::string text;
    std::string after;
  };

  std::vector<Edit> edits_;  ///< By token.
  std::string left_;
  std::string refill_;
  std::string intrinsics_;
  std::string spare_;
};

/// Makes whatever Lua leaves to chance or to the C library depend only on what the script did: `#`, `^`, weak tables,
/// and the order of a loop over `pairs`.
void make_repeatable(Rewrite& rewrite, const Expression& expression);

/// As Lua's errors name a value: "local 'x'", "field 'hp'". Empty if they would not.
std::string describe_origin(const Syntax& syntax, const Expression& expression);

}  // namespace troupe::detail::script
