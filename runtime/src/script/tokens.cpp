#include "script/tokens.hpp"

#include <algorithm>
#include <string>

namespace troupe::detail::script {
namespace {

/// As Lua has it, whatever the locale.
bool is_word_letter(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || (letter >= '0' && letter <= '9') ||
         letter == '_';
}

/// Of the [==[ ... ]==] that the text starts with, or 0.
std::size_t long_bracket_length(std::string_view text) {
  const std::size_t second = text.find_first_not_of('=', 1);
  if (!text.starts_with('[') || second == std::string_view::npos || text[second] != '[') return 0;
  const std::string closing = ']' + std::string(second - 1, '=') + ']';
  return std::min(text.find(closing, second), text.size()) + closing.size();
}

std::size_t comment_length(std::string_view text) {
  const std::size_t bracketed = long_bracket_length(text.substr(2));
  return bracketed > 0 ? 2 + bracketed : text.find_first_of("\r\n");
}

std::size_t quoted_length(std::string_view text) {
  std::size_t at = 1;
  while (at < text.size() && text[at] != text.front()) at += text[at] == '\\' ? 2 : 1;
  return at + 1;
}

std::size_t token_length(std::string_view text) {
  if (text.starts_with("--")) return comment_length(text);
  if (text.starts_with('"') || text.starts_with('\'')) return quoted_length(text);
  if (is_word(text)) return std::size_t(std::ranges::find_if_not(text, is_word_letter) - text.begin());
  for (const std::string_view pair : {"::", "==", "~=", "<=", ">="}) {
    if (text.starts_with(pair)) return pair.size();
  }
  return text.starts_with('[') ? std::max<std::size_t>(long_bracket_length(text), 1) : 1;
}

}  // namespace

bool is_word(std::string_view token) { return is_word_letter(token.front()); }

std::vector<std::string_view> tokens_of(std::string_view source) {
  std::vector<std::string_view> tokens;
  while (!source.empty()) {
    const std::string_view token = source.substr(0, token_length(source));
    source.remove_prefix(token.size());
    if (token.front() > ' ' && !token.starts_with("--")) tokens.push_back(token);
  }
  return tokens;
}

}  // namespace troupe::detail::script
