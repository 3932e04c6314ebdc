// What the inspector draws over the game: colliders, this tick's messages, and a ring round the selected object.
#include <map>
#include <set>

#include "inspector/panels.hpp"
#include "inspector/picking.hpp"
#include "playback/media.hpp"

namespace troupe::app {
namespace {

constexpr std::size_t most_arrows_named = 12;

class Marker {
 public:
  Marker(const RenderList& list, const Viewport& viewport)
      : list_(list), viewport_(viewport), canvas_(*ImGui::GetBackgroundDrawList()) {}

  /// An object with no position is where it first draws, unless that is scenery.
  void locate(const Sight& sight, const Media& media) {
    for (const tools::Passed& arrow : sight.answer.arrows) {
      for (const tools::Party* party : {&arrow.from, &arrow.to}) note(party->ref, party->at);
    }
    if (sight.answer.selected) note(sight.answer.selected->ref, sight.answer.selected->at);
    for (const Figure& figure : list_.figures) {
      if (unplaced_.erase(figure.owner) == 0 || is_scenery(figure, list_, *media.assets, media.window.size)) continue;
      const Vec at{figure.at.x, figure.at.y};
      places_[figure.owner] = figure.screen ? from_view(at) : from_world(at);
    }
  }

  void outline(const physics::Shape& shape) {
    const Vec across = physics::perpendicular(shape.axis);
    if (shape.form == physics::Shape::Form::circle) {
      const Number radius = std::min(shape.half.x * list_.camera.scale * viewport_.scale, far_off);
      canvas_.AddCircle(point(from_world(shape.at)), static_cast<float>(radius), ink::green);
      line(from_world(shape.at), from_world(shape.at + shape.axis * shape.half.x), ink::green);
    } else if (shape.form == physics::Shape::Form::plane) {
      const Vec nearest = from_world(shape.at + across * across.dot(list_.camera.offset - shape.at));
      const Vec reach = across * (viewport_.size.x + viewport_.size.y);
      line(nearest - reach, nearest + reach, ink::green);
    } else {
      const auto corner = [&](Number x, Number y) {
        return point(from_world(shape.at + shape.axis * (x * shape.half.x) + across * (y * shape.half.y)));
      };
      canvas_.AddQuad(corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1), ink::green);
    }
  }

  void arrow(const tools::Passed& letter, ImU32 colour, bool named) {
    const std::optional<Vec> from = places_[letter.from.ref];
    const std::optional<Vec> to = places_[letter.to.ref];
    if (!from || !to) return;
    const Number length = (*to - *from).length();
    if (length < 1) {
      canvas_.AddCircle(point(*to), 5, colour);
    } else {
      const Vec back = (*from - *to) * (10 / length);
      const Vec side = physics::perpendicular(back) * 0.4;
      line(*from, *to, colour, 1.5F);
      canvas_.AddTriangleFilled(point(*to), point(*to + back + side), point(*to + back - side), colour);
    }
    if (named) label((*from + *to) / 2, letter.text, colour);
  }

  void ring(const tools::Details& object) {
    const std::optional<Vec> at = places_[object.ref];
    if (!at) return;
    canvas_.AddCircle(point(*at), 14, IM_COL32_BLACK, 0, 4);
    canvas_.AddCircle(point(*at), 14, ink::gold, 0, 2);
    label(*at + Vec{0, 26}, object.name, ink::gold);
  }

 private:
  static constexpr Number far_off = 1e6;

  static ImVec2 point(Vec at) {
    const auto finite = [](Number value) {
      return std::isnan(value) ? 0 : float(std::clamp(value, -far_off, far_off));
    };
    return {finite(at.x), finite(at.y)};
  }
  Vec from_view(Vec pixel) const { return Vec{viewport_.corner.x, viewport_.corner.y} + pixel * viewport_.scale; }
  Vec from_world(Vec at) const { return from_view((at - list_.camera.offset) * list_.camera.scale); }

  void note(Ref object, const std::optional<Vec>& at) {
    if (at) places_[object] = from_world(*at);
    if (!at) unplaced_.insert(object);
  }
  void line(Vec from, Vec to, ImU32 colour, float width = 1) { canvas_.AddLine(point(from), point(to), colour, width); }

  void label(Vec centre, const std::string& text, ImU32 colour) {
    const ImVec2 size = ImGui::CalcTextSize(text.c_str());
    const Vec half{size.x / 2 + 2, size.y / 2};
    canvas_.AddRectFilled(point(centre - half), point(centre + half), IM_COL32(0, 0, 0, 200));
    canvas_.AddText(point(centre - half + Vec{2, 0}), colour, text.c_str());
  }

  const RenderList& list_;
  const Viewport& viewport_;
  ImDrawList& canvas_;
  std::map<Ref, std::optional<Vec>> places_;
  std::set<Ref> unplaced_;
};

}  // namespace

void mark_stage(const Sight& sight, const RenderList& list, const Media& media, const Viewport& viewport) {
  const sf::Vector2f end = viewport.corner + viewport.size;
  ImGui::GetBackgroundDrawList()->PushClipRect({viewport.corner.x, viewport.corner.y}, {end.x, end.y});
  Marker marker(list, viewport);
  marker.locate(sight, media);
  for (const physics::Shape& shape : sight.colliders) marker.outline(shape);
  const tools::Answer& answer = sight.answer;
  for (const tools::Passed& letter : answer.arrows) {
    const Int selected = answer.selected ? answer.selected->birth : 0;
    const bool concerned = letter.from.birth == selected || letter.to.birth == selected;
    marker.arrow(letter, concerned ? ink::gold : ink::link, concerned || answer.arrows.size() <= most_arrows_named);
  }
  if (answer.selected) marker.ring(*answer.selected);
  ImGui::GetBackgroundDrawList()->PopClipRect();
}

}  // namespace troupe::app
