// Keeping users' text from steering the terminal.
#include <fmt/format.h>

#include <troupe/error.hpp>
#include <troupe/utf8.hpp>

namespace troupe {
namespace {

/// The bytes in the character that starts the text, or 0 if it is a control character or is not UTF-8.
std::size_t harmless_length(std::string_view text) {
  const auto first = first_character(text);
  if (!first) return 0;
  const auto [code, bytes] = *first;
  const bool control = code < ' ' || (code >= 0x7f && code < 0xa0);
  return !control || code == '\n' || code == '\t' ? bytes : 0;
}

}  // namespace

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const std::size_t length = harmless_length(text);
    if (length == 0) shown += fmt::format("\\x{:02x}", static_cast<unsigned char>(text[0]));
    shown += text.substr(0, length);
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return shown;
}

}  // namespace troupe
