#include "script/source/tokens.hpp"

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

/// Of the numeral or the long operator that the text starts with, or 0.
std::size_t joined_length(std::string_view text) {
  for (const std::string_view whole : {"...", "..", "<<", ">>", "//"}) {
    if (text.starts_with(whole)) return whole.size();
  }
  if (!is_numeral(text)) return 0;
  const char exponent = text.starts_with("0x") || text.starts_with("0X") ? 'p' : 'e';
  std::size_t at = 1;
  const auto is_sign = [&] { return (text[at] == '+' || text[at] == '-') && (text[at - 1] | ' ') == exponent; };
  while (at < text.size() && (is_word_letter(text[at]) || text[at] == '.' || is_sign())) ++at;
  return at;
}

template <class Length>
std::vector<std::string_view> cut(std::string_view source, Length length_of_first) {
  std::vector<std::string_view> tokens;
  while (!source.empty()) {
    const std::string_view token = source.substr(0, length_of_first(source));
    source.remove_prefix(token.size());
    if (static_cast<unsigned char>(token.front()) > ' ' && !token.starts_with("--")) tokens.push_back(token);
  }
  return tokens;
}

}  // namespace

bool is_word(std::string_view token) { return is_word_letter(token.front()); }

bool is_numeral(std::string_view token) {
  if (token.starts_with('.')) token.remove_prefix(1);
  return !token.empty() && token.front() >= '0' && token.front() <= '9';
}

std::vector<std::string_view> pieces_of(std::string_view source) { return cut(source, token_length); }

std::vector<std::string_view> tokens_of(std::string_view source) {
  return cut(source, [](std::string_view text) { return std::max(joined_length(text), token_length(text)); });
}

}  // namespace troupe::detail::script
