// Finding the word that a user meant.
#include <algorithm>
#include <filesystem>
#include <numeric>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <troupe/error.hpp>

namespace troupe {
namespace {

constexpr std::size_t longest_word_compared = 200;
constexpr std::size_t most_candidates_listed = 12;

std::string lowered(std::string_view word) {
  std::string lower(word.substr(0, longest_word_compared));
  for (char& letter : lower) letter = letter >= 'A' && letter <= 'Z' ? char(letter - 'A' + 'a') : letter;
  return lower;
}

/// Counts insertions, deletions, substitutions and swaps of neighbours.
std::size_t slips_between(const std::string& a, const std::string& b) {
  std::vector<std::size_t> two_back(b.size() + 1);
  std::vector<std::size_t> previous(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(previous.begin(), previous.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
      if (swapped) row[j] = std::min(row[j], two_back[j - 2] + 1);
    }
    two_back.swap(previous);
    previous.swap(row);
  }
  return previous.back();
}

}  // namespace

std::string nearest(std::string_view word, const std::vector<std::string>& candidates) {
  const std::string wanted = lowered(word);
  std::size_t fewest = std::max<std::size_t>(1, (wanted.size() + 1) / 3) + 1;
  std::string best;
  for (const std::string& candidate : candidates) {
    const std::size_t slips = slips_between(wanted, lowered(candidate));
    if (slips < fewest && slips < std::max(wanted.size(), candidate.size())) {
      fewest = slips;
      best = candidate;
    }
  }
  if (!best.empty()) return best;
  // Failing that, the same word with a folder before it or an extension after it.
  const auto stem = [](const std::string& name) { return std::filesystem::path(name).stem(); };
  const auto found = std::ranges::find(candidates, stem(std::string(word.substr(0, longest_word_compared))), stem);
  return found == candidates.end() || wanted.empty() ? "" : *found;
}

std::string unknown(std::string_view what, std::string_view word, const std::vector<std::string>& candidates) {
  const std::string complaint = fmt::format("unknown {} '{}'", what, word.substr(0, longest_word_compared));
  const std::string match = nearest(word, candidates);
  if (!match.empty()) return fmt::format("{}; did you mean '{}'?", complaint, match);
  if (candidates.empty()) return complaint + "; there are none";
  const auto listed = std::ptrdiff_t(std::min(candidates.size(), most_candidates_listed));
  return fmt::format("{}; the choices are {}{}", complaint,
                     fmt::join(candidates.begin(), candidates.begin() + listed, ", "),
                     candidates.size() > most_candidates_listed ? ", ..." : "");
}

}  // namespace troupe
