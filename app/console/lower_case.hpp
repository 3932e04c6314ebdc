#pragma once

#include <algorithm>
#include <cctype>
#include <string>

namespace troupe::app {

/// For comparing what people type. It changes only ASCII.
inline std::string in_lower_case(std::string word) {
  std::ranges::transform(word, word.begin(), [](unsigned char letter) { return char(std::tolower(letter)); });
  return word;
}

}  // namespace troupe::app
