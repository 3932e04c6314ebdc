// Perfectly elastic balls in a closed room, which grows with their number. Each is an actor that counts its knocks.
// None may get out, and their energy should stay as it was.
#include <troupe/physics/physics.hpp>
#include <troupe/troupe.hpp>

#include "stress/workload.hpp"

namespace troupe::stress {
namespace {

using namespace physics;

constexpr Length ball_radius = 0.25_m;
/// Each ball has this much of the room's side, so that they cover about 30% of it.
constexpr Number ball_spacing = 0.8;
constexpr Number fastest_start = 4;

struct Knocks {
  Int heard = 0;
  using record = Record<"knocks", &Knocks::heard>;
};

struct Ball {
  Number zoom = 0;  ///< If set, this ball also holds the camera.

  static void on(Self me, const ContactBegan& /*contact*/) { ++me.edit<Knocks>().heard; }

  void tick(Self me) const {
    const Int heat = std::min<Int>(Int(magnitude(me.read<Body>().velocity).value * 40), 0xff);
    me.draw(draw::Circle{.radius = ball_radius.value, .color = heat << 16 | 0x8000 | (0xff - heat)});
    if (zoom > 0) me.draw(draw::Camera{.scale = zoom});
  }
};

Number energy_of(const World& world) {
  Number energy = 0;
  world.snapshot().each<Body>(
      [&](Ref, const Body& body) { energy += body.velocity.value.dot(body.velocity.value) / 2; });
  return energy;
}

class Bounce final : public Workload {
 public:
  explicit Bounce(const Crowd& of_crowd)
      : Workload(of_crowd),
        columns_(Int(std::ceil(std::sqrt(Number(crowd.objects))))),
        side_(Number(columns_) * ball_spacing) {}

  void set_up(Setup& setup) override {
    const Offset far_corner(side_, side_);
    install(setup.catalog, {.colliders = {{PlaneShape{{1, 0}}},
                                          {PlaneShape{{0, 1}}},
                                          {PlaneShape{{-1, 0}, far_corner}},
                                          {PlaneShape{{0, -1}, far_corner}}}});
    setup.catalog.components<Knocks>();
    if (crowd.scripted) {
      setup.scripts.push_back(setup.data_folder / "assets/stress/ball.lua");
    } else {
      setup.catalog.kind<Ball>("ball")
          .has(Knocks{}, CircleShape{ball_radius})
          .vars<&Ball::zoom>()
          .handles<ContactBegan>();
    }
  }

  void populate(World& world) override {
    Random random(crowd.seed);
    const auto speed = [&] { return (2 * random.fraction() - 1) * fastest_start; };
    for (Int index = 0; index < crowd.objects; ++index) {
      const Int row = index / columns_;
      const Position position{(Number(index % columns_) + 0.5) * ball_spacing, (Number(row) + 0.5) * ball_spacing};
      const Body body{.velocity = {speed(), speed()}, .restitution = 1, .friction = 0};
      world.spawn("ball",
                  {.has = {position, body}, .vars = {{"zoom", index == 0 ? WindowSettings().size.y / side_ : 0}}});
    }
    first_energy_ = energy_of(world);
  }

  std::vector<Finding> findings(const World& world) const override {
    Int knocks = 0;
    Int escaped = 0;
    world.snapshot().each<Position, Knocks>([&](Ref, const Position& at, const Knocks& own) {
      knocks += own.heard;
      if (std::min(at.x, at.y) < 0 || std::max(at.x, at.y) > side_) ++escaped;
    });
    const Number kept = first_energy_ > 0 ? energy_of(world) / first_energy_ : 1;
    return {{"knocks", knocks},
            Finding::exactly("escaped", escaped, 0),
            {"energy_per_mille", std::llround(1000 * kept), 950, 1050}};
  }

 private:
  Int columns_;
  Number side_;
  Number first_energy_ = 0;
};

}  // namespace

std::unique_ptr<Workload> make_bounce(const Crowd& crowd) { return std::make_unique<Bounce>(crowd); }

}  // namespace troupe::stress
