// What each form of figure covers. It goes by outlines and not by pixels, so it needs no display.
#include <algorithm>

#include <troupe/mouse.hpp>
#include <troupe/trig.hpp>
#include <troupe/typesetting.hpp>

namespace troupe {
namespace {

Vec widened(Figure::Point point) { return {point.x, point.y}; }

Vec turned_back(Vec point, Number angle) {
  if (angle == 0) return point;
  const Vec along{trig::cos(angle), trig::sin(angle)};
  return {point.dot(along), point.dot({-along.y, along.x})};
}

/// For a point that lies this deep inside a shape's edge.
bool painted(const Figure& figure, Number depth) {
  return depth >= 0 && (figure.stroke <= 0 || depth <= figure.stroke);
}

bool rectangle_covers(const Figure& figure, Vec offset) {
  const Vec local = turned_back(offset, figure.angle);
  const Vec half = Vec{std::abs(figure.size.x), std::abs(figure.size.y)} / 2;
  return painted(figure, std::min(half.x - std::abs(local.x), half.y - std::abs(local.y)));
}

bool line_covers(const Figure& figure, Vec offset) {
  const Vec span = widened(figure.size);
  const Number along = offset.dot(span) / span.dot(span);
  return along >= 0 && along <= 1 && (offset - span * along).length() <= figure.stroke / 2;
}

bool sprite_covers(const Figure& figure, const Sheet& sheet, Vec offset) {
  const Vec local = turned_back(offset, figure.angle) / figure.size.x;
  const Vec pixel = sheet.origin + Vec{figure.flip_x ? -local.x : local.x, figure.flip_y ? -local.y : local.y};
  return pixel.x >= 0 && pixel.x < sheet.frame_width && pixel.y >= 0 && pixel.y < sheet.frame_height;
}

/// Empty if the text has no such row.
std::string_view text_in_row(std::string_view text, Number row) {
  for (Int passed = 0; Number(passed) != row; ++passed) {
    const std::size_t end = text.find('\n');
    if (end == std::string_view::npos) return {};
    text.remove_prefix(end + 1);
  }
  return text.substr(0, text.find('\n'));
}

bool text_covers(const Figure& figure, const Assets& assets, Vec local) {
  const type::Setter setter(assets, figure);
  const Number width = setter.measure(text_in_row(figure.text, std::floor(local.y / Number(setter.line_height())))).x;
  const Number left = figure.align == Figure::Align::left    ? 0
                      : figure.align == Figure::Align::right ? -width
                                                             : -width / 2;
  return local.x >= left && local.x < left + width;
}

bool covers(const Figure& figure, const Assets& assets, Vec offset, Number zoom) {
  switch (figure.form) {
    case Figure::Form::rectangle: return rectangle_covers(figure, offset);
    case Figure::Form::circle: return painted(figure, figure.size.x - offset.length());
    case Figure::Form::line: return line_covers(figure, offset);
    case Figure::Form::text: return figure.sheet <= assets.fonts.size() && text_covers(figure, assets, offset * zoom);
    case Figure::Form::map: return false;
    case Figure::Form::sprite:
      // Just after a reload, the list is still that of the old assets.
      return figure.sheet < assets.sheets.size() && sprite_covers(figure, assets.sheets[figure.sheet], offset);
  }
  return false;
}

}  // namespace

Ref pick(const RenderList& shown, const Assets& assets, Vec view_pixel) {
  const Vec in_world = view_pixel / shown.camera.scale + shown.camera.offset;
  const auto top = std::find_if(shown.figures.rbegin(), shown.figures.rend(), [&](const Figure& figure) {
    const Vec offset = (figure.screen ? view_pixel : in_world) - widened(figure.at);
    const bool is_particle = !figure.owner;
    return figure.opacity > 0 && !is_particle && covers(figure, assets, offset, figure.screen ? 1 : shown.camera.scale);
  });
  return top == shown.figures.rend() ? Ref() : top->owner;
}

}  // namespace troupe
