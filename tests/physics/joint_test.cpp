// Hinges, rods and ropes, against closed forms.
#include <numbers>

#include "physics/lab.hpp"

TEST_CASE("a pendulum keeps its length, its period and its energy") {
  const bool hinged = GENERATE(true, false);
  const Number swing = 0.1;
  Lab lab;
  const Ref bob = lab.add(Position::at(turned({0, 2}, direction(swing))), Body{.angle = swing}, CircleShape{}, Weight{},
                          hinged ? AnyRecord(Hinge{.at = {0, -2}}) : AnyRecord(DistanceJoint{.length = 2.0_m}));
  // A hinged disc turns as it swings, and is the slower for it.
  const Number period = 2 * std::numbers::pi * std::sqrt((hinged ? 4.125 : 4) / (2 * g)) * (1 + swing * swing / 16);
  const Vec start = lab.at(bob);
  Number stretch = 0;
  lab.play(1700, [&] { stretch = std::max(stretch, std::abs(lab.at(bob).length() - 2)); });
  CHECK(stretch < 1e-6);
  CHECK(lab.at(bob).x == near(start.x * std::cos(2 * std::numbers::pi * lab.seconds() / period), 5e-4));
  const Number energy = (lab.velocity(bob).dot(lab.velocity(bob)) + 0.125 * lab.spin(bob) * lab.spin(bob)) / 2;
  CHECK(energy - g * lab.at(bob).y == near(-g * start.y, 1e-5));
}

TEST_CASE("a rope lets a body fall until it is taut, and a rod holds it up") {
  Lab lab;
  const Ref roped = lab.add(Position{0, -1}, Body{}, Weight{}, DistanceJoint{.rope = true});
  const Ref propped = lab.add(Position{0, -1}, Body{}, Weight{}, DistanceJoint{});
  lab.play(30);
  CHECK(lab.at(roped).y == near(-1 + g / 8, 1e-9));
  lab.play(60);
  CHECK(lab.at(roped).y == near(1, 1e-6));
  CHECK(lab.at(propped).y == near(-1, 1e-6));
  CHECK(lab.sleeps(roped));
}

TEST_CASE("hinged bodies pass through each other, and keep their momentum") {
  Lab lab;
  const Ref one = lab.add(Body{.velocity = {0, 4}}, BoxShape{{2, 0.2}});
  const Ref other = lab.add(Position{1, 0}, Body{.mass = 3.0_kg}, BoxShape{{2, 0.2}});
  lab.add(Hinge{.object = one, .at = {0.5, 0}, .to = other, .anchor = {-0.5, 0}});
  lab.play(120);
  CHECK((lab.velocity(one) + lab.velocity(other) * 3 - Vec{0, 4}).length() < 1e-9);
  const Vec pin = lab.at(one) + direction(lab.body(one).angle) * 0.5;
  CHECK((lab.at(other) - direction(lab.body(other).angle) * 0.5 - pin).length() < 1e-6);
  CHECK(lab.printed.empty());
}

TEST_CASE("a light chain bears a heavy weight, follows its hook, and falls when that goes") {
  Lab lab;
  const Ref hook = GENERATE(true, false) ? lab.add(Position{}) : lab.add(Position{}, CircleShape{0.01_m});
  Ref last = hook;
  for (int link = 0; link < 10; ++link) {
    last = lab.add(Position{0, 0.25 + 0.5 * link}, Body{.mass = Mass(link == 9 ? 100 : 1)}, BoxShape{{0.1, 0.5}},
                   Weight{}, Hinge{.at = {0, -0.25}, .to = last, .anchor = {0, link == 0 ? 0 : 0.25}});
  }
  lab.play(60);
  CHECK(lab.at(last).y == near(4.75, 0.001));
  CHECK(lab.sleeps(last));
  lab.world.input(hook, Position{0, -0.5});
  lab.play(90);
  CHECK(lab.at(last).y == near(4.25, 0.002));
  lab.world.input(hook, Command{"die"});
  lab.play(60);
  CHECK(lab.at(last).y == near(4.25 + g / 2, 0.01));
}
