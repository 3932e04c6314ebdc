// The calls with which an object draws. They are checked whether or not anyone is looking, so that
// a run crashes, or doesn't, alike with a window and without.
#include <troupe/typesetting.hpp>

#include "records/fields.hpp"
#include "turn/showing.hpp"

namespace troupe {
namespace {

using detail::asset_name;
using detail::count_draw;
using detail::narrow;
using detail::to_point;

float fraction(Number value) { return static_cast<float>(std::clamp(value, 0.0, 1.0)); }

template <class Draw>
Figure begin_figure(detail::Turn& turn, const Draw& draw, Figure::Form form, Int color) {
  count_draw(turn);
  detail::check_fields(draw, turn.store.limits());
  if (color < 0 || color > draw::white) detail::fail("a colour is 0xRRGGBB, from 0 to 0xffffff, not {}", color);
  return {.form = form,
          .screen = draw.screen,
          .layer = static_cast<std::int32_t>(std::clamp<Int>(draw.layer, INT32_MIN, INT32_MAX)),
          .opacity = fraction(draw.opacity),
          .color = static_cast<std::uint32_t>(color)};
}

void keep_figure(detail::Turn& turn, Figure&& figure, Vec at) {
  if (!turn.commons.notes.draws) return;
  figure.owner = turn.ref();
  turn.log(detail::Drawn{std::move(figure), at});
}

std::uint32_t frame_to_show(const Sheet& sheet, const draw::Sprite& sprite, Tick age) {
  if (sprite.animation.empty()) {
    if (sprite.frame >= 0 && sprite.frame < sheet.frame_count) return static_cast<std::uint32_t>(sprite.frame);
    detail::fail("the sprite '{}' has frames 0 to {}, not {}", sheet.name, sheet.frame_count - 1, sprite.frame);
  }
  const auto found = sheet.animations.find(sprite.animation);
  if (found == sheet.animations.end()) {
    const auto names = detail::names_of(sheet.animations, [](const auto& entry) { return entry.first; });
    detail::fail("{}", unknown(sheet.name + " animation", sprite.animation, names));
  }
  return found->second.frame_at(sprite.time < 0 ? age - 1 : sprite.time);
}

/// As a figure has them: the font's number, and the size.
std::pair<std::uint32_t, Int> font_of(const detail::Turn& turn, const draw::Text& text) {
  constexpr Int usual_em = 16;
  if (text.size < 1) detail::fail("the size of text is at least 1, not {}", text.size);
  if (text.font.empty()) return {0, text.size};
  const Assets& assets = turn.store.schema().assets();
  return {1 + assets.font_index(asset_name(turn, assets.fonts, text.font)), text.size == 1 ? usual_em : text.size};
}

Figure::Align alignment(std::string_view align) {
  if (align == "left") return Figure::Align::left;
  if (align == "center") return Figure::Align::center;
  if (align == "right") return Figure::Align::right;
  detail::fail("{}", unknown("alignment", align, {"left", "center", "right"}));
}

}  // namespace

void Self::draw(const draw::Sprite& sprite) const {
  const Assets& assets = turn_->store.schema().assets();
  Figure figure = begin_figure(*turn_, sprite, Figure::Form::sprite, sprite.tint);
  figure.sheet = assets.sheet_index(asset_name(*turn_, assets.sheets, sprite.image));
  figure.frame = frame_to_show(assets.sheets[figure.sheet], sprite, age());
  figure.size = to_point({sprite.scale, sprite.scale});
  figure.angle = narrow(sprite.angle);
  figure.flip_x = sprite.flip_x;
  figure.flip_y = sprite.flip_y;
  figure.flash = fraction(sprite.flash);
  keep_figure(*turn_, std::move(figure), sprite.at);
}

void Self::draw(const draw::Text& text) const {
  Figure figure = begin_figure(*turn_, text, Figure::Form::text, text.color);
  const auto [font, size] = font_of(*turn_, text);
  figure.sheet = font;
  figure.align = alignment(text.align);
  figure.size = to_point(Vec{1, 1} * static_cast<Number>(size));
  figure.stroke = text.outline ? 1 : 0;
  turn_->weigh(std::ssize(text.text));
  if (!turn_->commons.notes.draws) return;
  figure.text = type::Setter(turn_->store.schema().assets(), font, size).wrap(text.text, text.width);
  keep_figure(*turn_, std::move(figure), text.at);
}

Vec Self::measure(const draw::Text& text) const {
  const auto [font, size] = font_of(*turn_, text);
  const type::Setter setter(turn_->store.schema().assets(), font, size);
  return setter.measure(setter.wrap(text.text, text.width));
}

void Self::draw_map(const draw::Map& map) const {
  const Assets& assets = turn_->store.schema().assets();
  Figure figure = begin_figure(*turn_, map, Figure::Form::map, map.tint);
  figure.sheet = assets.map_index(asset_name(*turn_, assets.maps, map.map));
  if (!(map.scale > 0)) detail::fail("a map's scale must be above 0, not {}", map.scale);
  figure.size = to_point({map.scale, map.scale});
  const Assets::Map& whole = assets.maps[figure.sheet];
  for (const std::string& name : map.layers) whole.layer(name);
  for (const tiles::Layer& layer : whole.layers) {
    count_draw(*turn_);
    if (map.layers.empty() ? layer.visible : std::ranges::count(map.layers, layer.name) > 0) {
      keep_figure(*turn_, Figure(figure), map.at);
    }
    ++figure.frame;
  }
}

void Self::emit(const draw::Particles& particles) const {
  constexpr Int most_in_a_call = 1000;
  constexpr Tick longest_life = 600;
  const bool is_sprite = !particles.image.empty();
  Figure speck =
      begin_figure(*turn_, particles, is_sprite ? Figure::Form::sprite : Figure::Form::rectangle, particles.color);
  if (particles.count < 0 || particles.count > most_in_a_call) {
    detail::fail("the count of particles is from 0 to {}, not {}", most_in_a_call, particles.count);
  }
  if (particles.life < 1 || particles.life > longest_life) {
    detail::fail("the life of particles is from 1 to {} ticks, not {}", longest_life, particles.life);
  }
  speck.size = to_point(Vec{1, 1} * (is_sprite ? particles.scale : particles.size));
  if (is_sprite) {
    const Assets& assets = turn_->store.schema().assets();
    speck.sheet = assets.sheet_index(asset_name(*turn_, assets.sheets, particles.image));
    speck.frame = assets.sheets[speck.sheet].frame_count;
  }
  speck.owner = ref();
  if (turn_->commons.notes.draws) turn_->log(detail::Emitted{std::move(speck), particles});
}

void Self::draw(const draw::Rectangle& rectangle) const {
  Figure figure = begin_figure(*turn_, rectangle, Figure::Form::rectangle, rectangle.color);
  figure.size = to_point(rectangle.size);
  figure.angle = narrow(rectangle.angle);
  figure.stroke = narrow(rectangle.stroke);
  keep_figure(*turn_, std::move(figure), rectangle.at);
}

void Self::draw(const draw::Circle& circle) const {
  Figure figure = begin_figure(*turn_, circle, Figure::Form::circle, circle.color);
  figure.size = to_point({circle.radius, circle.radius});
  figure.stroke = narrow(circle.stroke);
  keep_figure(*turn_, std::move(figure), circle.at);
}

void Self::draw(const draw::Line& line) const {
  Figure figure = begin_figure(*turn_, line, Figure::Form::line, line.color);
  figure.size = to_point(line.to - line.at);
  figure.stroke = narrow(line.stroke);
  keep_figure(*turn_, std::move(figure), line.at);
}

void Self::draw(const draw::Camera& camera) const {
  count_draw(*turn_);
  detail::check_fields(camera, turn_->store.limits());
  if (camera.scale <= 0) detail::fail("the camera's scale must be above 0, not {}", camera.scale);
  turn_->log(detail::Framed{ref(), camera});
}

void Self::ask_window(WindowRequest request) const {
  count_draw(*turn_);
  if (const auto* offer = std::get_if<window_request::Rebind>(&request))
    turn_->weigh(std::ssize(offer->object) + std::ssize(offer->command));
  if (const auto* press = std::get_if<window_request::Press>(&request)) turn_->weigh(std::ssize(press->command));
  if (turn_->scope().mod.empty()) turn_->log(detail::WindowAsked{std::move(request)});
}

}  // namespace troupe
