// How Troupe says what went wrong, and where. Plain values: any thread.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace troupe {

/// A line of a file. Line 0 means the whole file, and no file means that the place is unknown.
struct Location {
  std::string file;
  int line = 0;

  /// As a default argument, this is the caller's place.
  static Location here(const char* file = __builtin_FILE(), int line = __builtin_LINE()) { return {file, line}; }
  bool operator==(const Location&) const = default;
};

/// One thing that is wrong.
struct Problem {
  Location where;
  std::string message;
  std::string excerpt;                 ///< The source line, where it is known.
  std::vector<std::string> traceback;  ///< The calls that led there, innermost first.
};

/// "file:line: message", then the excerpt and the traceback on lines of their own. Safe to print on a terminal.
std::string to_string(const Problem& problem);

/// Thrown for bad input, with every problem that was found. Thrown in a turn, it crashes the object at this line:
///
///     if (hp < 0) throw Error("negative health");
class Error : public std::runtime_error {
 public:
  explicit Error(const std::string& message, Location where = Location::here());
  explicit Error(std::vector<Problem> problems);

  const std::vector<Problem>& problems() const { return problems_; }

 private:
  std::vector<Problem> problems_;
};

/// The candidate that `word` is most likely a misspelling of, or "" if none is close.
std::string nearest(std::string_view word, const std::vector<std::string>& candidates);

/// "unknown kind 'sentri'; did you mean 'sentry'?" With no near match, a few candidates are listed instead.
std::string unknown(std::string_view what, std::string_view word, const std::vector<std::string>& candidates);

/// The text with control characters (but for newline and tab) and bad UTF-8 spelled out, so a terminal only shows it.
std::string printable(std::string_view text);

}  // namespace troupe
