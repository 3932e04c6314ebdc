// Lua's string patterns. The stock matcher cannot be interrupted, and may backtrack for years; this one charges the
// budget as it goes.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "script/sandbox/library.hpp"

namespace troupe::detail::script {

/// Borrows the subject and the pattern. Throws Error for a malformed pattern.
class Matcher {
 public:
  static constexpr std::size_t no_match = std::string_view::npos;

  Matcher(lua_State* lua, std::string_view subject, std::string_view pattern)
      : lua_(lua), subject_(subject), pattern_(pattern) {}

  /// Takes a leading ^ off the pattern, and says whether there was one.
  bool take_anchor();
  /// Where a match that starts exactly at `start` ends, or no_match.
  std::size_t match_at(std::size_t start);

  std::size_t capture_count() const { return count_; }
  /// Capture 0 is the whole of the last match, as is capture 1 of a pattern with none.
  void push_capture(std::size_t number) const;
  /// Pushes the captures, or the whole match if there are none, and returns how many values that is.
  int push_captures() const;

 private:
  static constexpr std::size_t open = no_match;
  static constexpr std::size_t position_only = no_match - 1;
  struct Capture {
    std::size_t start;
    std::size_t length;
  };
  /// One step of a pattern that stands for one character: a letter, `.`, `%a` or `[set]`.
  using Item = std::string_view;

  std::size_t match(std::size_t at, std::size_t step, int depth);
  std::size_t open_capture(std::size_t at, std::size_t step, int depth);
  std::size_t close_capture(std::size_t at, std::size_t step, int depth);
  std::size_t repeat(std::size_t at, Item item, char how, std::size_t rest, int depth);
  /// For %b, %f and %1. Moves `step` past it, and gives where it ends in the subject; nothing if it is none of them.
  std::optional<std::size_t> match_special(std::size_t at, std::size_t& step);
  std::size_t match_balanced(std::size_t at, char opener, char closer);
  Item item_at(std::size_t step) const;
  bool fits(std::size_t at, Item item);

  lua_State* lua_;
  std::string_view subject_;
  std::string_view pattern_;
  Capture whole_{};
  std::array<Capture, 32> captures_{};
  std::size_t count_ = 0;
};

}  // namespace troupe::detail::script
