#include "os/search.hpp"

#include <vector>

namespace troupe::os {

/// Windows has no memmem. This is Knuth, Morris and Pratt's search.
std::size_t find_bytes(std::string_view text, std::string_view needle, std::size_t start) {
  if (needle.size() <= 1) return text.find(needle, start);
  // For each length of a match that fails, the longest shorter one that still stands.
  std::vector<std::size_t> fallback(needle.size() + 1);
  const auto extended = [&](std::size_t matched, char next) {
    while (matched > 0 && needle[matched] != next) matched = fallback[matched];
    return needle[matched] == next ? matched + 1 : 0;
  };
  for (std::size_t at = 1; at < needle.size(); ++at) fallback[at + 1] = extended(fallback[at], needle[at]);
  for (std::size_t at = start, matched = 0; at < text.size(); ++at) {
    if ((matched = extended(matched, text[at])) == needle.size()) return at + 1 - matched;
  }
  return std::string_view::npos;
}

}  // namespace troupe::os
