// The calls with which an object draws and makes sounds. They are checked whether or not anyone is looking, so that
// a run crashes, or doesn't, alike with a window and without.
#include "records/fields.hpp"
#include "turn/turn.hpp"

namespace troupe {
namespace {

using detail::narrow;
using detail::to_point;

float fraction(Number value) { return static_cast<float>(std::clamp(value, 0.0, 1.0)); }

void count_draw(detail::Turn& turn) {
  detail::spend(turn.spent.draws, 1, turn.store.limits().draws, "draws");
  turn.weigh(detail::price::entry);
}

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
  const auto& [frames, ticks_per_frame, loop] = found->second;
  const auto shown = static_cast<std::size_t>((sprite.time < 0 ? age - 1 : sprite.time) / ticks_per_frame);
  return frames[loop ? shown % frames.size() : std::min(shown, frames.size() - 1)];
}

/// The name of the sprite or sound that the object means.
template <class Asset>
std::string_view asset_name(const detail::Turn& turn, const std::vector<Asset>& assets, std::string_view name) {
  if (turn.scope().mod.empty()) return name;
  const std::string own = turn.scope().qualified(name);
  const auto found = std::ranges::lower_bound(assets, own, {}, &Asset::name);
  return found != assets.end() && found->name == own ? std::string_view(found->name) : name;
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
  if (text.size < 1) detail::fail("the size of text is at least 1, not {}", text.size);
  figure.align = alignment(text.align);
  figure.size = to_point(Vec{1, 1} * static_cast<Number>(text.size));
  figure.stroke = text.outline ? 1 : 0;
  turn_->weigh(std::ssize(text.text));
  figure.text = text.text;
  keep_figure(*turn_, std::move(figure), text.at);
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

void Self::sound(std::string_view name) const {
  count_draw(*turn_);
  const Assets& assets = turn_->store.schema().assets();
  turn_->log(detail::Sounded{assets.sound_index(asset_name(*turn_, assets.sounds, name))});
}

}  // namespace troupe
