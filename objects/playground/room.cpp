// What only looks on: the room with its springs, and a gauge that plots one of them.
#include <deque>

#include <fmt/format.h>

#include "playground/kinds.hpp"

namespace troupe::playground {
namespace {

using namespace physics;

constexpr Int panel = 0x1a1f3a;
constexpr Int ruling = 0x252c4f;

/// Its two ends, `ahead` seconds from the snapshot.
std::pair<Vec, Vec> ends_of(const Snapshot& world, Ref owner, const Spring& spring, Number ahead) {
  return {point_of(world, spring.to, spring.anchor, ahead),
          point_of(world, spring.object ? spring.object : owner, spring.at, ahead)};
}

void draw_coil(Self me, Vec from, Vec to) {
  constexpr int bends = 28;
  const Vec span = to - from;
  const Vec across = perpendicular(span) * (4 * pixel / std::max(span.length(), pixel));
  Vec last = from;
  for (int bend = 2; bend <= bends; ++bend) {
    const Number side = bend == 2 || bend >= bends - 2 ? 0 : bend % 2 * 2 - 1;
    const Vec next = from + span * (Number(bend) / bends) + across * side;
    me.draw(draw::Line{
        .at = std::exchange(last, next), .to = next, .color = slate, .stroke = 1.2 * pixel, .layer = spring_layer});
  }
  me.draw(draw::Circle{.at = from, .radius = 4 * pixel, .color = chalk, .layer = spring_layer});
  me.draw(draw::Circle{.at = from, .radius = 1.5 * pixel, .color = ink, .layer = spring_layer});
}

struct Room {
  Vec wind;

  void on(Self /*me*/, const Wind& changed) { wind = changed.velocity.value; }

  void tick(Self me) const {
    me.draw(draw::Camera{.offset = {-1, -0.1}, .scale = pixels_per_metre});
    draw_walls(me);
    if (wind.x != 0) draw_gusts(me);
    me.world().each<Spring>([&](Ref owner, const Spring& spring) {
      if (me.world().has_tag(owner, "hand")) return;
      const auto [from, to] = ends_of(me.world(), owner, spring, 1.0 / ticks_per_second);
      draw_coil(me, from, to);
    });
  }

  static void draw_walls(Self me) {
    const auto fill = [&](Vec at, Vec size, Int color) {
      me.draw(draw::Rectangle{.at = at, .size = size, .color = color, .layer = wall_layer});
    };
    const Number middle = room_side / 2;
    fill({middle, middle}, {room_side + 4 * pixel, room_side + 4 * pixel}, 0x3a4475);
    fill({middle, middle}, {room_side, room_side}, panel);
    for (int line = 1; line < 8; ++line) {
      fill({line * room_side / 8, middle}, {pixel, room_side}, ruling);
      fill({middle, line * room_side / 8}, {room_side, pixel}, ruling);
    }
    fill({middle, room_side + 6 * pixel}, {room_side + 4 * pixel, 12 * pixel}, 0x3a4475);
    fill({middle, room_side + pixel}, {room_side + 4 * pixel, 2 * pixel}, slate);
  }

  void draw_gusts(Self me) const {
    constexpr Number length = 0.25;
    Random scatter(1);
    for (int gust = 0; gust < 24; ++gust) {
      const Number blown = Number(me.age()) * std::abs(wind.x) / 200 * (0.5 + scatter.fraction());
      const Vec at{std::fmod(blown + 9 * scatter.fraction(), room_side - length), room_side * scatter.fraction()};
      me.draw(draw::Line{
          .at = at, .to = at + Vec{length, 0}, .color = sky, .stroke = pixel, .opacity = 0.3, .layer = wall_layer});
    }
  }
};

/// Plots how far the subject's spring is stretched, against the stretch that would just carry its weight.
struct Gauge {
  static constexpr Vec size{132, 110};
  static constexpr Tick ticks_per_pixel = 4;

  Ref subject;
  Vec corner;  ///< In view pixels.
  std::deque<Number> history;

  void tick(Self me) {
    const auto* spring = me.world().find<Spring>(subject);
    const auto* body = me.world().find<Body>(subject);
    if (spring == nullptr || body == nullptr || spring->stiffness == Stiffness()) return;
    const auto [from, to] = ends_of(me.world(), subject, *spring, 0);
    const Length stretch = Length((to - from).length()) - spring->length;
    const Length at_rest = magnitude(body->mass * Weight().gravity) / spring->stiffness;
    if (me.age() % ticks_per_pixel == 0) history.push_back(stretch.value);
    if (Number(history.size()) > size.x) history.pop_front();

    draw_plot(me, at_rest.value);
    write(me, 0, fmt::format("stretch   {:7.3f} m", stretch.value), sky);
    write(me, 1, fmt::format("mg/k      {:7.3f} m", at_rest.value), amber);
    write(me, 2, fmt::format("speed     {:7.3f} m/s", magnitude(body->velocity).value), slate);
  }

  void draw_plot(Self me, Number at_rest) const {
    const auto point = [&](Number x, Number stretch) {
      return corner + Vec{x, size.y * std::clamp(stretch / room_side, 0.0, 1.0)};
    };
    me.draw(draw::Rectangle{.at = corner + size / 2, .size = size, .color = panel, .screen = true});
    me.draw(draw::Line{
        .at = point(0, at_rest), .to = point(size.x, at_rest), .color = amber, .opacity = 0.6, .screen = true});
    for (std::size_t x = 1; x < history.size(); ++x) {
      me.draw(draw::Line{.at = point(Number(x - 1), history[x - 1]),
                         .to = point(Number(x), history[x]),
                         .color = sky,
                         .screen = true});
    }
  }

  void write(Self me, Number row, std::string text, Int color) const {
    me.draw(draw::Text{
        .text = std::move(text), .at = corner + Vec{0, size.y + 8 + 12 * row}, .color = color, .screen = true});
  }
};

}  // namespace

void declare_room(Catalog& catalog) {
  catalog.kind<Room>("room").tags("toy").handles<Wind>();
  catalog.kind<Gauge>("gauge").vars<&Gauge::subject, &Gauge::corner>();
}

}  // namespace troupe::playground
