#include "fonts/font.hpp"

#include <fmt/format.h>

#include <iterator>
#include <sstream>
#include <vector>

namespace troupe::app {
namespace {

std::vector<std::string> words_of(const std::string& line) {
  std::istringstream stream(line);
  return {std::istream_iterator<std::string>(stream), {}};
}

/// The glyphs that stand side by side under one heading.
class Strip {
 public:
  bool complete() const { return glyphs_.empty() || row_ == Glyph::height; }

  void begin(Font& font, const std::vector<std::string>& heading, const Location& where) {
    if (heading.front() != "=") throw Error("expected '=' and the characters that are drawn below it", where);
    *this = {};
    for (auto word = heading.begin() + 1; word != heading.end(); ++word) {
      const std::u32string characters = decode_utf8(*word);
      if (characters.size() != 1) throw Error(fmt::format("'{}' is not one character", *word), where);
      if (font.contains(characters.front())) throw Error(fmt::format("'{}' is drawn twice", *word), where);
      glyphs_.push_back(&font[characters.front()]);
    }
  }

  void add_row(const std::vector<std::string>& cells, const Location& where) {
    if (cells.size() != glyphs_.size()) throw Error(fmt::format("expected {} cells", glyphs_.size()), where);
    for (std::size_t index = 0; index < cells.size(); ++index) {
      const std::string& cell = cells[index];
      if (cell.size() != Glyph::width || cell.find_first_not_of("#.") != std::string::npos) {
        throw Error(fmt::format("'{}' is not {} of '#' and '.'", cell, Glyph::width), where);
      }
      for (int x = 0; x < Glyph::width; ++x) glyphs_[index]->ink[row_ * Glyph::width + x] = cell[x] == '#';
    }
    ++row_;
  }

 private:
  std::vector<Glyph*> glyphs_;
  int row_ = 0;
};

}  // namespace

Font load_font(Files& files, const std::filesystem::path& file) {
  Font font;
  Strip strip;
  Location where{file.generic_string()};
  std::istringstream lines(files.text(file));
  for (std::string line; std::getline(lines, line);) {
    ++where.line;
    const std::vector<std::string> words = words_of(line);
    if (words.empty() || words.front().starts_with(';')) continue;
    if (strip.complete()) {
      strip.begin(font, words, where);
    } else {
      strip.add_row(words, where);
    }
  }
  if (!strip.complete()) throw Error(fmt::format("the last characters have fewer than {} rows", Glyph::height), where);
  font.try_emplace(replacement_character);
  return font;
}

}  // namespace troupe::app
