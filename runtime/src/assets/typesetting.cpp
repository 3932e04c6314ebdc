#include <troupe/typesetting.hpp>

#include <algorithm>

#include <troupe/utf8.hpp>

namespace troupe::type {
namespace {

// Of the shipped font.
constexpr Int cell_width = 6;
constexpr Int cell_height = 9;
constexpr Int cell_ascent = 7;

constexpr Int largest_size = 1 << 20;

bool is_accent(char32_t letter) { return (letter >= 0x300 && letter <= 0x36f) || letter == 0x3099 || letter == 0x309a; }

/// No line should begin with one.
bool is_closing_mark(char32_t letter) {
  return std::u32string_view(U"、。，．！？：；）」』】ー").find(letter) != std::string::npos;
}

}  // namespace

bool is_wide(char32_t letter) {
  constexpr std::array<std::pair<char32_t, char32_t>, 7> ranges{{{0x1100, 0x115f},
                                                                 {0x2e80, 0xa4cf},
                                                                 {0xac00, 0xd7a3},
                                                                 {0xf900, 0xfaff},
                                                                 {0xfe30, 0xfe4f},
                                                                 {0xff01, 0xff60},
                                                                 {0x20000, 0x3fffd}}};
  return letter >= ranges[0].first && std::ranges::any_of(ranges, [&](const auto& range) {
           return letter >= range.first && letter <= range.second;
         });
}

Setter::Setter(const Assets& assets, std::uint32_t font, Int size)
    : font_(font == 0 ? nullptr : &assets.fonts.at(font - 1)), size_(std::clamp<Int>(size, 1, largest_size)) {}

Setter::Setter(const Assets& assets, const Figure& text)
    : Setter(assets, text.sheet, Int(std::min(text.size.x, float(largest_size)))) {}

Int Setter::advance(char32_t letter) const {
  const Int cells = is_accent(letter) ? 0 : is_wide(letter) ? 2 : 1;
  if (font_ == nullptr) return cells * cell_width * size_;
  const auto own = font_->advances.find(letter == '\t' ? ' ' : letter);
  return own != font_->advances.end() ? scaled(own->second) : cells * size_ / 2;
}

Int Setter::line_height() const {
  return font_ == nullptr ? cell_height * size_ : std::max<Int>(scaled(font_->line_height), 1);
}
Int Setter::ascent() const { return font_ == nullptr ? cell_ascent * size_ : scaled(font_->ascent); }

std::string Setter::wrap(std::string_view text, Int width) const {
  if (width <= 0) return std::string(text);
  std::string wrapped;
  Int line = 0;
  Int word = 0;                // The part of the line that follows the last place to break it.
  std::size_t word_start = 0;  // That place.
  for (bool after_break = false; !text.empty();) {
    const auto [letter, bytes] = first_character(text).value_or(Utf8Character{replacement_character, 1});
    if ((after_break || is_wide(letter)) && !is_closing_mark(letter)) word = 0, word_start = wrapped.size();
    after_break = letter == ' ' || letter == '-' || is_wide(letter);
    const Int step = advance(letter);
    while (letter != ' ' && letter != '\n' && line > 0 && line + step > width) {
      if (word == line) word = 0, word_start = wrapped.size();
      const std::size_t end = word_start == 0 ? 0 : wrapped.find_last_not_of(' ', word_start - 1) + 1;
      wrapped.replace(end, word_start - end, "\n");
      line = word;
    }
    wrapped += text.substr(0, bytes);
    text.remove_prefix(bytes);
    line = letter == '\n' ? 0 : line + step;
    word = letter == '\n' ? 0 : word + step;
  }
  return wrapped;
}

Vec Setter::measure(std::string_view text) const {
  Int widest = 0;
  Int line = 0;
  Int lines = 1;
  for (const char32_t letter : decode_utf8(text)) {
    line = letter == '\n' ? 0 : line + advance(letter);
    lines += letter == '\n' ? 1 : 0;
    widest = std::max(widest, line);
  }
  return {Number(widest), Number(lines * line_height())};
}

}  // namespace troupe::type
