#include <troupe/error.hpp>

#include <algorithm>

#include "base/fail.hpp"

namespace troupe {
namespace {

std::string one_after_another(const std::vector<Problem>& problems) {
  std::string text;
  for (const Problem& problem : problems) text += (text.empty() ? "" : "\n") + to_string(problem);
  return text;
}

}  // namespace

std::string to_string(const Problem& problem) {
  const auto& [file, line] = problem.where;
  std::string text = file.empty() ? "" : line > 0 ? fmt::format("{}:{}: ", file, line) : file + ": ";
  text += problem.message;
  if (!problem.excerpt.empty()) text += fmt::format("\n{:>5} | {}", line, problem.excerpt);
  for (const std::string& call : problem.traceback) text += "\n        " + call;
  return printable(text);
}

Error::Error(const std::string& message, Location where)
    : Error(std::vector<Problem>{{.where = std::move(where), .message = message}}) {}

Error::Error(std::vector<Problem> problems)
    : std::runtime_error(one_after_another(problems)), problems_(std::move(problems)) {}

void detail::Problems::add(Problem problem, const Location& fallback) {
  if (problem.where.file.empty()) problem.where = fallback;
  const auto same = [&](const Problem& other) {
    return other.where == problem.where && other.message == problem.message;
  };
  if (std::ranges::none_of(found_, same)) found_.push_back(std::move(problem));
}

void detail::Problems::throw_if_any() const {
  if (!empty()) throw Error(found_);
}

}  // namespace troupe
