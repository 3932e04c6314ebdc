// Bodies that draw whatever shapes the scene gives them.
#include "playground/kinds.hpp"

namespace troupe::playground {
namespace {

using namespace physics;

Int blend(Int from, Int to, Number share) {
  Int blended = 0;
  for (const int shift : {0, 8, 16}) {
    const auto channel = [&](Int color) { return Number(color >> shift & 0xff); };
    blended |= Int(channel(from) + (channel(to) - channel(from)) * share) << shift;
  }
  return blended;
}

/// One coat over all of an object's shapes, reaching `spread` metres beyond their edges.
struct Coat {
  Int color;
  Number spread = 0;
  Number opacity = 1;
  Int layer = toy_layer;
};

void paint(Self me, const CircleShape& circle, Number angle, const Coat& coat) {
  me.draw(draw::Circle{.at = turned(circle.at.value, direction(angle)),
                       .radius = circle.radius.value + coat.spread,
                       .color = coat.color,
                       .opacity = coat.opacity,
                       .layer = coat.layer});
}

void paint(Self me, const BoxShape& box, Number angle, const Coat& coat) {
  me.draw(draw::Rectangle{.at = turned(box.at.value, direction(angle)),
                          .size = box.size.value + Vec{2, 2} * coat.spread,
                          .angle = angle + box.angle,
                          .color = coat.color,
                          .opacity = coat.opacity,
                          .layer = coat.layer});
}

void paint(Self me, const Coat& coat) {
  const auto paint_part = [&](const auto& part) { paint(me, part, me.read<Body>().angle, coat); };
  if (const auto* circle = me.find<CircleShape>()) paint_part(*circle);
  if (const auto* box = me.find<BoxShape>()) paint_part(*box);
  if (const auto* composite = me.find<CompositeShape>()) composite->each(paint_part);
}

void paint_with_rim(Self me, Int color, Int rim) {
  paint(me, {rim});
  paint(me, {color, -1.5 * pixel});
}

struct Toy {
  Int color = amber;
  bool spare = false;  ///< Not part of the scene, so tidying takes it away.
  Position home;
  Body at_home;
  bool hovered = false;
  Number flash = 0;

  void start(Self me) {
    // Physics has not moved the scene's objects before their first turn.
    home = me.read<Position>();
    at_home = me.read<Body>();
  }
  void on(Self me, const Tidy& /*tidy*/) const {
    if (spare) return me.die();
    me.set(home);
    me.set(at_home);
  }
  static void on(Self me, const Wind& wind) { me.edit<Drag>().wind = wind.velocity; }
  void on(Self /*me*/, const ContactBegan& contact) { flash = std::max(flash, std::min(contact.speed.value / 8, 0.7)); }
  void on(Self /*me*/, const Pointer& pointer) {
    if (pointer.action == "enter" || pointer.action == "leave") hovered = pointer.action == "enter";
  }

  void tick(Self me) {
    const Int shown = blend(color, draw::white, std::exchange(flash, flash * 0.85));
    paint_with_rim(me, shown, hovered ? draw::white : blend(color, ink, 0.45));
    // A highlight off the centre, so that a ball is seen to spin.
    if (const auto* circle = me.find<CircleShape>()) {
      const CircleShape spot{circle->radius * 0.22, circle->at + Offset(-0.38, -0.3) * circle->radius.value};
      paint(me, spot, me.read<Body>().angle, {blend(shown, draw::white, 0.6)});
    }
  }
};

/// Glows amber while something touches it, and green when it is clicked.
struct Lamp {
  static constexpr Int unlit = 0x46508a;
  static constexpr Int green = 0x6dffb0;

  Number glow = 0;
  Int light = amber;

  void on(Self /*me*/, const ContactBegan& /*contact*/) { *this = {1, amber}; }
  void on(Self /*me*/, const Pointer& pointer) {
    if (pointer.action == "press") *this = {1.5, green};
  }

  void tick(Self me) {
    const Number shown = std::min(glow, 1.0);
    for (const Number spread : {3, 7, 12}) paint(me, {light, spread * pixel, shown * 0.12, halo_layer});
    paint_with_rim(me, blend(unlit, light, shown), blend(slate, draw::white, shown));
    me.draw(draw::Circle{.radius = 3 * pixel, .color = ink, .layer = toy_layer});
    const auto* touching = me.find<Touching>();
    if (glow > 1 || touching == nullptr || touching->objects.empty()) glow = std::max(glow - 0.04, 0.0);
  }
};

void check_color(const Toy& toy, const Catalog& /*catalog*/) {
  if (toy.color < 0 || toy.color > draw::white) throw Error("a colour is 0xRRGGBB, from 0 to 0xffffff");
}

}  // namespace

void declare_toys(Catalog& catalog) {
  catalog.kind<Toy>("toy")
      .tags("toy")
      .has(Position{}, Body{.mass = 0.2_kg}, Weight{}, Drag{}, Damping{.angular = AngularResistance(0.0002)})
      .vars<&Toy::color, &Toy::spare>()
      .check("color", check_color)
      .handles<Tidy, Wind, ContactBegan, Pointer>();
  catalog.kind<Lamp>("lamp")
      .has(Position{}, Body{.immovable = true})
      .vars<&Lamp::glow, &Lamp::light>()
      .handles<ContactBegan, Pointer>();
}

}  // namespace troupe::playground
