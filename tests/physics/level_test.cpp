// What levels are made of: tiles, platforms and polygons, and heavy things on light ones.
#include "physics/lab.hpp"

namespace {

const PolygonShape hexagon{{{0.2, 0}, {0.1, 0.17}, {-0.1, 0.17}, {-0.2, 0}, {-0.1, -0.17}, {0.1, -0.17}}};

/// A floor 40 m long and 1 m thick, through the origin at this slope: whole, or in two rows of tiles.
void lay_floor(Lab& lab, Number slope, const std::string& how) {
  CompositeShape tiles;
  for (int tile = 0; tile < 160; ++tile) {
    const int column = tile / 2;
    tiles.box_size.push_back({0.5, 0.5});
    tiles.box_at.push_back(turned({column * 0.5 - 19.75, tile % 2 * 0.5 + 0.25}, direction(slope)));
    tiles.box_angle.push_back(slope);
  }
  if (how == "whole") lab.add(BoxShape{{40, 1}, Offset(turned({0, 0.5}, direction(slope))), slope});
  if (how == "objects") tiles.each([&](const auto& tile) { lab.add(tile); });
  if (how == "one composite") lab.add(tiles);
}

}  // namespace

TEST_CASE("whatever slides, rolls or bounces on flush tiles does as it would on one slab") {
  const std::array<AnyRecord, 3> shapes{CircleShape{0.17_m}, BoxShape{{0.4, 0.34}}, hexagon};
  Random random(8);
  for (int trial = 0; trial < 54; ++trial) {
    const Number slope = trial % 2 == 0 ? 0 : between(random, -0.4, 0.4);
    const bool thrown = trial % 9 >= 6;
    const Vec start = turned({between(random, -1, 1), thrown ? -0.6 : -0.17}, direction(slope));
    const Vec velocity{between(random, 1, 30) * (trial % 4 < 2 ? 1 : -1), thrown ? between(random, 0, 60) : 0};
    const Body body{.fixed_angle = thrown && trial % 3 > 0,
                    .velocity = Velocity(turned(velocity, direction(slope))),
                    .angle = slope,
                    .restitution = thrown ? 0.3 : 0,
                    .friction = trial % 9 / 3 == 1 ? 0.1 : 0};
    const auto end_on = [&](const char* floor) {
      Lab lab({.rate = trial % 5 == 0 ? 60 : 240});
      lay_floor(lab, slope, floor);
      const Ref slider = lab.add(Position::at(start), body, shapes.at(trial % 3), Weight{});
      lab.play(30);
      return lab.velocity(slider);
    };
    CAPTURE(trial);
    CHECK((end_on(trial < 27 ? "objects" : "one composite") - end_on("whole")).length() < 0.01);
  }
}

TEST_CASE("a step, a wall and the far side of a gap are still there to be hit") {
  Lab lab;
  const auto run_at = [&](Number y, const BoxShape& obstacle, const AnyRecord& shape) {
    lab.add(Position{0, y}, BoxShape{{2, 1}, {0, 0.5}});
    lab.add(Position{0, y}, obstacle);
    return lab.add(Position{0, y - 0.2}, Body{.fixed_angle = true, .velocity = {2, 0}, .friction = 0}, shape, Weight{});
  };
  const Ref at_a_step = run_at(0, {{2, 1}, {2, 0.49}}, BoxShape{{0.4, 0.4}});
  const Ref at_a_wall = run_at(5, {{2, 1}, {2, -0.5}}, PolygonShape{{{-0.2, 0.2}, {0.4, 0.2}, {-0.2, -0.2}}});
  const Ref at_a_gap = run_at(10, {{2, 1}, {2.8, 0.5}}, CircleShape{0.2_m});
  lab.play(90);
  CHECK(lab.at(at_a_step).x == near(0.8, 0.002));
  CHECK(lab.at(at_a_wall).x == near(0.6, 0.002));
  CHECK(lab.at(at_a_gap).x < 1.8);
}

TEST_CASE("a heavy crate comes to rest on light ones, and does not squeeze them out") {
  const auto [mass, light_ones] = GENERATE(table<Number, int>({{100, 1}, {1000, 1}, {100, 4}, {1000, 2}}));
  Lab lab({.colliders = {floor_at_zero}});
  for (int row = 0; row < light_ones; ++row) lab.add(Position{0, -0.5 - row}, Body{}, BoxShape{}, Weight{});
  const Ref heavy = lab.add(Position{0.1, -1.5 - light_ones}, Body{.mass = Mass(mass)}, BoxShape{}, Weight{});
  Number lowest = -1e9;
  lab.play(180, [&] { lowest = std::max(lowest, lab.at(heavy).y); });
  CAPTURE(mass, light_ones);
  CHECK(lowest == near(-0.5 - light_ones, 0.005));
  CHECK(lab.at(heavy).x == near(0.1, 0.005));
  CHECK(lab.sleeps(heavy));
}

TEST_CASE("a one-way platform lets a body through from below and from the side, and bears it from above") {
  const AnyRecord shape =
      GENERATE(AnyRecord(CircleShape{0.17_m}), AnyRecord(BoxShape{{0.3, 0.34}}), AnyRecord(hexagon));
  Lab lab;
  lab.add_named("ledge", Position{0, 0.05}, BoxShape{{8, 0.1}}, OneWay{});
  const auto launch = [&](const char* name, Vec from, Velocity velocity) {
    return lab.add_named(name, Position::at(from), Body{.velocity = velocity}, shape, Weight{});
  };
  const Ref jumper = launch("jumper", {0, 1}, {0, -6});
  const Ref weakling = launch("weakling", {1, 1}, {0, -4.5});
  const Ref meteor = launch("meteor", {2, -30}, {0, 200});
  const Ref arrow = lab.add(Position{-5, 0.05}, Body{.velocity = {1.5, 0}}, shape);
  lab.play(30);
  CHECK(std::exchange(lab.printed, "") == "ledge meets meteor\nmeteor meets ledge\n");
  lab.play(60);
  CHECK(lab.printed == "ledge meets jumper\njumper meets ledge\n");
  CHECK(lab.at(jumper).y == near(-0.17, 0.001));
  CHECK(lab.at(meteor).y == near(-0.17, 0.001));
  CHECK(lab.at(weakling).y > 2);
  CHECK(lab.velocity(arrow) == Vec{1.5, 0});
}

TEST_CASE("a polygon with a box's corners, either way round, tumbles as the box does") {
  const auto tumble = [](const AnyRecord& shape) {
    Lab lab({.colliders = {floor_at_zero, {CircleShape{0.3_m, {0.5, 0}}}, {BoxShape{{1, 1}, {-1, 0}, 0.3}}}});
    const Ref thing = lab.add(Position{0.3, -1}, Body{.angle = 0.4, .restitution = 0.3}, shape, Weight{});
    lab.play(90);
    return lab.at(thing);
  };
  PolygonShape polygon{{{-0.2, -0.1}, {0.4, -0.1}, {0.4, 0.1}, {-0.2, 0.1}}};
  const Vec box = tumble(BoxShape{{0.6, 0.2}, {0.1, 0}});
  CHECK(box.y > -0.6);
  CHECK((tumble(polygon) - box).length() < 1e-6);
  std::ranges::reverse(polygon.points);
  CHECK((tumble(polygon) - box).length() < 1e-6);
}

TEST_CASE("a disc rolls down a polygon's slope with two thirds of the pull") {
  Lab lab;
  lab.add(PolygonShape{{{-4, -3}, {8, 6}, {-4, 6}}});
  const Ref disc = lab.add(Position{0.06, -0.08}, Body{}, CircleShape{0.1_m}, Weight{});
  lab.play(60);
  CHECK(lab.velocity(disc).length() == near(g * 0.6 * 2 / 3, 1e-3));
}
