// The player: it listens to the mouse everywhere, and holds things by a spring, so that letting go is a throw.
#include <troupe/mouse.hpp>

#include "playground/kinds.hpp"

namespace troupe::playground {
namespace {

using namespace physics;

constexpr std::size_t most_toys = 120;
constexpr std::array<Int, 5> toy_colors{0xff6b81, 0xffa45c, 0x7be0a3, 0xb08cff, 0xf7e26b};

Vec inside_the_room(Vec point, Number margin) {
  return {std::clamp(point.x, margin, room_side - margin), std::clamp(point.y, margin, room_side - margin)};
}

void grab(Self me, Ref object, Vec point) {
  const auto* body = me.world().find<Body>(object);
  if (body == nullptr || body->immovable) return;
  // Scaled by the mass, so that everything follows the hand alike: quickly, and with little overshoot.
  const AngularVelocity briskness(25);
  me.set(Spring{.stiffness = body->mass * briskness * briskness,
                .damping = body->mass * briskness,
                .object = object,
                .at = Offset(turned_back(point - point_of(me.world(), object, {}), direction(body->angle))),
                .anchor = Offset(point)});
}

void drop_toy(Self me, Vec point) {
  if (point != inside_the_room(point, 0) || me.world().tagged("toy").size() >= most_toys) return;
  const Length size(0.04 + 0.03 * me.random().fraction());
  const bool round = me.random().between(0, 2) > 0;
  const Vec place = inside_the_room(point, 1.5 * size.value);
  me.spawn("toy", {.has = {Position{place.x, place.y},
                           Body{.mass = Mass(40 * size.value * size.value),
                                .angle = me.random().fraction(),
                                .restitution = round ? 0.65 : 0.1},
                           round ? AnyRecord(CircleShape{size}) : AnyRecord(BoxShape{Offset(2, 2) * size.value})},
                   .vars = {{"color", toy_colors.at(me.random().between(0, toy_colors.size() - 1))}, {"spare", true}}});
}

struct Hand {
  static void on(Self me, const Pointer& pointer) {
    if (pointer.action == "press" && pointer.button == "left") grab(me, pointer.object, pointer.at);
    if (pointer.action == "press" && pointer.button == "right") drop_toy(me, pointer.at);
    if (me.find<Spring>() == nullptr) return;
    me.edit<Spring>().anchor = Offset(inside_the_room(pointer.at, 0));
    if (pointer.action == "release" && pointer.button == "left") me.remove<Spring>();
  }

  static void on(Self me, const Command& command) {
    if (command.name == "wind") me.broadcast("toy", Wind{Velocity(command.pressed ? 14 : 0, 0)});
    if (command.name == "tidy" && command.pressed) me.broadcast("toy", Tidy{});
    if (command.name == "quit") me.quit();
  }

  static void tick(Self me) {
    const auto* spring = me.find<Spring>();
    if (spring == nullptr || !me.world().alive(spring->object)) return;
    const Vec grip = point_of(me.world(), spring->object, spring->at, 1.0 / ticks_per_second);
    me.draw(draw::Line{.at = grip, .to = spring->anchor.value, .stroke = 1.5 * pixel, .layer = hand_layer});
    me.draw(draw::Circle{.at = spring->anchor.value, .radius = 5 * pixel, .stroke = 1.5 * pixel, .layer = hand_layer});
  }
};

}  // namespace

void declare_hand(Catalog& catalog) {
  catalog.kind<Hand>("hand").tags(pointer_listener_tag, "hand").handles<Pointer, Command>();
}

}  // namespace troupe::playground
