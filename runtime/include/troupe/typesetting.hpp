// Where letters go, and what they look like. Places are whole view pixels, and come only from fixed advances or from a
// font among the assets, so they are the same on every machine.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include <troupe/assets.hpp>
#include <troupe/render_list.hpp>

namespace troupe::type {

/// One font at one size. It must not outlive the assets. Any thread.
class Setter {
 public:
  /// `font` is as Figure::sheet has it for text.
  Setter(const Assets& assets, std::uint32_t font, Int size);
  Setter(const Assets& assets, const Figure& text);

  Int advance(char32_t letter) const;
  Int line_height() const;
  /// From the top of a line to its baseline.
  Int ascent() const;
  /// Breaks lines at spaces and between wide letters, or in a word that is too long. With no width, it breaks none.
  std::string wrap(std::string_view text, Int width) const;
  Vec measure(std::string_view text) const;

 private:
  Int scaled(Int units) const { return (2 * units * size_ + font_->units_per_em) / (2 * font_->units_per_em); }

  const Assets::Font* font_;
  Int size_;
};

/// True of those that take two cells, as in Chinese, Japanese and Korean.
bool is_wide(char32_t letter);

/// The outlines of a TrueType or OpenType font. Use a Face from one thread at a time.
class Face {
 public:
  struct Picture {
    int left = 0;  ///< From the pen, as is the next.
    int top = 0;
    int width = 0;
    std::vector<std::uint8_t> coverage;  ///< Row by row.
  };

  /// Throws Error at `file`.
  Face(std::string bytes, const Location& file);
  Face(Face&& other) noexcept;
  ~Face();

  /// With no name or file.
  Assets::Font metrics() const;
  bool has(char32_t letter) const;
  /// With so many pixels to the em, across and down. It is empty if the letter is damaged or huge.
  Picture picture_of(char32_t letter, int across, int down);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace troupe::type
