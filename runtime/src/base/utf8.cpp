// The only file that includes utfcpp. Its unchecked functions trust their input, so they get only what is checked.
#include <troupe/utf8.hpp>

#include <algorithm>
#include <iterator>

#include <utf8.h>

namespace troupe {

bool is_utf8(std::string_view text) { return utf8::is_valid(text.begin(), text.end()); }

std::optional<Utf8Character> first_character(std::string_view text) {
  constexpr std::size_t most_bytes = 4;
  text = text.substr(0, most_bytes);
  auto next = text.begin();
  if (utf8::find_invalid(next, text.end()) == next) return std::nullopt;
  const char32_t code = utf8::unchecked::next(next);
  return Utf8Character{code, std::size_t(next - text.begin())};
}

// Recordings depend on this count, even for bad text, for which utf8::distance would throw.
std::size_t count_characters(std::string_view text) {
  return text.size() - std::size_t(std::ranges::count_if(text, utf8::internal::is_trail<char>));
}

std::u32string decode_utf8(std::string_view text) {
  std::string mended;
  if (!is_utf8(text)) {
    // The checked one throws if the text ends within a character.
    utf8::unchecked::replace_invalid(text.begin(), text.end(), std::back_inserter(mended), replacement_character);
    text = mended;
  }
  std::u32string characters;
  utf8::unchecked::utf8to32(text.begin(), text.end(), std::back_inserter(characters));
  return characters;
}

std::string utf8_from_utf16(std::u16string units) {
  // utfcpp would look past the end for the other half.
  if (!units.empty() && utf8::internal::is_lead_surrogate(units.back())) units.back() = replacement_character;
  std::string text;
  utf8::unchecked::utf16to8(units.begin(), units.end(), std::back_inserter(text));
  return text;
}

}  // namespace troupe
