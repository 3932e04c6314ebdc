// UTF-8, for text that may be damaged: nothing here throws for bad bytes. Plain values: any thread.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace troupe {

/// Stands in for bytes that are not UTF-8.
inline constexpr char32_t replacement_character = 0xfffd;

/// A code point, and the bytes that it takes.
struct Utf8Character {
  char32_t code = 0;
  std::size_t bytes = 0;
};

bool is_utf8(std::string_view text);
/// None if the text is empty, or does not start with valid UTF-8.
std::optional<Utf8Character> first_character(std::string_view text);
/// A byte that could only continue a character never counts, even where there is none for it to continue.
std::size_t count_characters(std::string_view text);
/// Each bad sequence becomes the replacement character.
std::u32string decode_utf8(std::string_view text);
/// Half a surrogate pair is garbled, and may take the next unit with it.
std::string utf8_from_utf16(std::u16string units);

}  // namespace troupe
