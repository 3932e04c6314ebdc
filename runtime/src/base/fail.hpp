// Throwing a formatted Error.
#pragma once

#include <fmt/format.h>

#include <troupe/error.hpp>

namespace troupe::detail {

template <class... Arguments>
[[noreturn, gnu::cold, gnu::noinline]] void fail_at(const Location& where, fmt::format_string<Arguments...> format,
                                                    Arguments&&... arguments) {
  throw Error(fmt::format(format, std::forward<Arguments>(arguments)...), where);
}

/// The error has no place yet: whoever catches it knows the script line or the kind that is to blame.
template <class... Arguments>
[[noreturn, gnu::cold, gnu::noinline]] void fail(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
  fail_at({}, format, std::forward<Arguments>(arguments)...);
}

/// Collects the problems of many steps, so that a user hears of all of them at once.
class Problems {
 public:
  /// Runs the step, and keeps what it throws. Problems with no place get this one.
  template <class Step>
  bool attempt(const Location& where, Step&& step) {
    try {
      step();
      return true;
    } catch (const Error& error) {
      for (const Problem& problem : error.problems()) add(problem, where);
      return false;
    }
  }
  void add(Problem problem, const Location& fallback = {});
  bool empty() const { return found_.empty(); }
  const std::vector<Problem>& found() const { return found_; }
  void throw_if_any() const;

 private:
  std::vector<Problem> found_;
};

}  // namespace troupe::detail
