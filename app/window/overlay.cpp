#include "window/overlay.hpp"

#include <algorithm>

#include <troupe/utf8.hpp>

#include "fonts/font.hpp"

namespace troupe::app {
namespace {

constexpr float padding = 4;
constexpr float line_height = Glyph::height + 1;
constexpr std::size_t most_lines_of_a_notice = 10;

/// Takes what fits in `columns` characters off the front of the text, breaking at a space where there is one.
std::string_view take_line(std::string_view& text, std::size_t columns) {
  std::size_t end = 0;
  for (std::size_t taken = 0; end < text.size() && text[end] != '\n' && taken < columns; ++taken) {
    const auto character = first_character(text.substr(end));
    end += character ? character->bytes : 1;
  }
  if (end < text.size() && text[end] != '\n') {
    const std::size_t space = text.rfind(' ', end);
    if (space != std::string_view::npos && space > end / 2) end = space;
  }
  const std::string_view line = text.substr(0, end);
  text.remove_prefix(end);
  if (text.starts_with('\n') || text.starts_with(' ')) text.remove_prefix(1);
  return line;
}

/// Returns the panel's height.
float add_panel(RenderList& list, const Notice& notice, float top, Figure::Point room) {
  const auto columns = static_cast<std::size_t>(std::max((room.x - 4 * padding) / Glyph::width, 1.0F));
  const std::size_t backdrop = list.figures.size();
  list.figures.push_back(
      {.form = Figure::Form::rectangle, .opacity = 0.94F, .color = notice.trouble ? 0x5a1020U : 0x14202eU});
  Figure::Point size{0, 2 * padding - 2};
  std::string_view rest = notice.text;
  for (std::size_t lines = 0; !rest.empty() && lines < most_lines_of_a_notice; ++lines) {
    const std::string_view line = take_line(rest, columns);
    list.figures.push_back({.form = Figure::Form::text,
                            .at = {2 * padding, top + padding + static_cast<float>(lines) * line_height},
                            .size = {1, 1},
                            .color = draw::white,
                            .text = std::string(line)});
    size.x = std::max(size.x, static_cast<float>(decode_utf8(line).size() * Glyph::width) + 2 * padding);
    size.y += line_height;
  }
  list.figures[backdrop].at = {padding + size.x / 2, top + size.y / 2};
  list.figures[backdrop].size = size;
  return size.y;
}

}  // namespace

RenderList lay_out(const std::vector<Notice>& notices, Figure::Point room) {
  RenderList list;
  float top = padding;
  for (const Notice& notice : notices) {
    if (notice.is_footnote) {
      const float width = static_cast<float>(notice.text.size() * Glyph::width);
      list.figures.push_back({.form = Figure::Form::text,
                              .at = {room.x - width - padding, room.y - line_height - 1},
                              .size = {1, 1},
                              .opacity = 0.7F,
                              .color = draw::white,
                              .text = notice.text});
    } else if (top < room.y / 2) {
      top += add_panel(list, notice, top, room) + padding;
    }
  }
  return list;
}

}  // namespace troupe::app
