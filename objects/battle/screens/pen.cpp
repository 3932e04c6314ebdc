#include "battle/screens/pen.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <troupe/utf8.hpp>

#include "battle/content/cards.hpp"
#include "battle/rules/grid.hpp"

namespace troupe::battle {
namespace {

constexpr Number letter_width = 6;

Number width_of(std::string_view words) { return letter_width * Number(count_characters(words)); }

Int tile_colour(const Chip& chip) {
  static const std::map<std::string, Int> by_element{
      {"fire", 0x8c3030}, {"aqua", 0x24588c}, {"volt", 0x7c6424}, {"wood", 0x286040}};
  const auto found = by_element.find(chip.attack.element);
  return found != by_element.end() ? found->second : palette::slate;
}

/// A little stage that shows the panels which a chip reaches. The user's is a dot, and so differs by more than colour.
void draw_range(Pen pen, const Chip& chip, bool faces_left) {
  const std::string marks = reach_of(chip);
  for (Int index = 0; index < std::ssize(marks); ++index) {
    const char mark = marks[std::size_t(index)];
    const Int column = index % columns;
    const Int row = index / columns;
    const Vec at{Number(faces_left ? columns - 1 - column : column) * 7, Number(row) * 4};
    pen.box(at, {6, 3}, mark == '#' ? palette::gold : palette::slate);
    if (mark == '@') pen.box(at + Vec{2, 0}, {2, 3}, palette::aqua);
  }
}

}  // namespace

std::string wrap(std::string_view text, std::size_t width) {
  std::string lines(text);
  for (std::size_t start = 0; lines.size() - start > width;) {
    const std::size_t space = lines.rfind(' ', start + width);
    if (space == std::string::npos || space < start) break;
    lines[space] = '\n';
    start = space + 1;
  }
  return lines;
}

std::string clock_time(Tick ticks) {
  const Tick seconds = ticks / ticks_per_second;
  return fmt::format("{}:{:02}.{}", seconds / 60, seconds % 60, ticks % ticks_per_second / 6);
}

void Pen::box(Vec at, Vec size, Int color, Number opacity) const {
  me_.draw(draw::Rectangle{.at = corner_ + at + size / 2,
                           .size = size,
                           .color = color,
                           .opacity = opacity,
                           .layer = layer_,
                           .screen = true});
}

void Pen::rim(Vec at, Vec size, Int color, Number stroke) const {
  me_.draw(draw::Rectangle{
      .at = corner_ + at + size / 2, .size = size, .color = color, .stroke = stroke, .layer = layer_, .screen = true});
}

void Pen::plate(Vec at, Vec size) const {
  box(at + Vec{1, 3}, size + Vec{1, 1}, palette::ink, 0.5);
  box(at - Vec{1, 1}, size + Vec{2, 2}, palette::ink);
  box(at, size, palette::plum);
  rim(at, size, palette::bronze, 2);
  rim(at, size - Vec{1, 1}, palette::gold);
  for (const Vec corner : {Vec{0, 0}, Vec{size.x, 0}, Vec{0, size.y}, size}) {
    sprite({.image = "stage/stud", .at = at + corner + Vec{corner.x > 0 ? -1.0 : 1.0, corner.y > 0 ? -1.0 : 1.0}});
  }
}

void Pen::heading(const std::string& words, Vec at) const {
  const Vec size{width_of(words) * 2 + 24, 22};
  box(at - size / 2 - Vec{1, 1}, size + Vec{2, 2}, palette::ink);
  box(at - size / 2, size, palette::velvet);
  rim(at - size / 2, size, palette::gold);
  lettering(words, at + Vec{1, -5}, palette::ink, 2);
  lettering(words, at + Vec{1, -7}, palette::cream, 2);
}

void Pen::text(std::string words, Vec at, Int color, std::string align, Int size) const {
  me_.draw(draw::Text{.text = std::move(words),
                      .at = corner_ + at,
                      .size = size,
                      .align = std::move(align),
                      .color = color,
                      .outline = true,
                      .layer = layer_,
                      .screen = true});
}

void Pen::centred(std::string words, Vec at, Int color, Int size) const {
  text(std::move(words), at, color, "center", size);
}

void Pen::lettering(std::string words, Vec at, Int color, Int size) const {
  me_.draw(draw::Text{.text = std::move(words),
                      .at = corner_ + at,
                      .size = size,
                      .align = "center",
                      .color = color,
                      .layer = layer_,
                      .screen = true});
}

void Pen::sprite(draw::Sprite sprite) const {
  sprite.at = sprite.at + corner_;
  sprite.layer = layer_;
  sprite.screen = true;
  me_.draw(sprite);
}

void Pen::figure(const std::string& image, Vec feet, bool faces_left, Number scale, Stance stance) const {
  sprite({.image = "effects/shadow", .at = feet, .scale = scale});
  sprite({.image = image,
          .animation = stance.still ? "" : "idle",
          .at = feet + stance.lift * scale,
          .scale = scale,
          .flip_x = faces_left});
}

void Pen::cursor(Vec at, Vec size) const {
  rim(at - Vec{2, 2}, size + Vec{4, 4}, me_.age() % 30 < 15 ? palette::cream : palette::gold, 2);
}

void Pen::items(const Menu& menu, Vec at) const {
  for (Int index = 0; index < std::ssize(menu.items); ++index) {
    const std::string& item = menu.items[std::size_t(index)];
    const Vec line = at + Vec{0, Number(index) * 14};
    if (index == menu.cursor) {
      box(line - Vec{58, 3}, {116, 13}, palette::velvet);
      lettering("▶", line - Vec{me_.age() % 30 < 15 ? 52.0 : 51.0, 0}, palette::gold);
    }
    lettering(item, line, index == menu.cursor ? palette::cream : palette::dim);
  }
}

void Pen::hint(const std::string& words) const {
  const Pen pen(me_, {}, layer_);
  pen.box({0, 256}, {view_size.x, 14}, palette::ink);
  pen.centred(words, {view_centre.x, 259}, palette::dim);
}

void Pen::card(const Content& content, std::string_view card, Vec at, bool dimmed) const {
  const Chip& chip = content.chip(card);
  box(at, card_size, palette::ink);
  box(at + Vec{1, 1}, {26, 26}, tile_colour(chip));
  sprite({.image = chip.icon, .at = at + Vec{14, 14}});
  centred(std::string(code_of(card)), at + Vec{15, 28}, palette::gold);
  if (!chip.attack.element.empty())
    sprite({.image = "chips/elements", .animation = chip.attack.element, .at = at + Vec{5, 32}});
  if (dimmed) box(at, card_size, palette::plum, 0.72);
}

void Pen::details(const Content& content, std::string_view card, Vec at, bool faces_left) const {
  const Chip& chip = content.chip(card);
  const Pen pen = this->at(at);
  pen.box({0, 0}, {56, 56}, palette::ink);
  pen.box({1, 1}, {54, 54}, tile_colour(chip));
  pen.sprite({.image = chip.icon, .at = {28, 28}, .scale = 2});
  pen.text(chip.id.empty() ? std::string(card) : fmt::format("{} {}", chip.title, code_of(card)), {62, 2},
           palette::gold);
  const bool has_strength = !chip.effect.empty() && chip.attack.damage > 0;
  const std::string times = chip.volley > 1 ? fmt::format("×{}", chip.volley) : "";
  const std::string strength = has_strength ? fmt::format("{}{}", chip.attack.damage, times) : "";
  pen.text(strength, {details_size.x, 2}, palette::cream, "right");
  if (!chip.attack.element.empty()) {
    const Vec beside{details_size.x - width_of(strength) - 7, 5};
    pen.sprite({.image = "chips/elements", .animation = chip.attack.element, .at = beside});
  }
  pen.box({62, 13}, {details_size.x - 62, 1}, palette::slate);
  pen.text(wrap(chip.text, 26), {62, 17});
  draw_range(pen.at({details_size.x - 42, 45}), chip, faces_left);
}

}  // namespace troupe::battle
