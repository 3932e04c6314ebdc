// Collisions, against closed forms and what must never happen.
#include "physics/lab.hpp"

namespace {

AnyRecord round_or_square(bool round, Number half) {
  return round ? AnyRecord(CircleShape{Length(half)}) : AnyRecord(BoxShape{Offset(2, 2) * half});
}

std::vector<WorldCollider> bin(Number width) {
  return {floor_at_zero, {PlaneShape{{1, 0}}}, {PlaneShape{{-1, 0}, {width, 0}}}};
}

/// The furthest that any of them strays in two seconds from where it is now.
Number restlessness(Lab& lab, const std::vector<Ref>& objects) {
  std::vector<Vec> before(objects.size());
  std::ranges::transform(objects, before.begin(), [&](Ref object) { return lab.at(object); });
  Number furthest = 0;
  lab.play(120, [&] {
    for (std::size_t index = 0; index < objects.size(); ++index) {
      furthest = std::max(furthest, (lab.at(objects[index]) - before[index]).length());
    }
  });
  return furthest;
}

}  // namespace

TEST_CASE("a rebound reaches e squared times the drop") {
  const Number restitution = GENERATE(0.3, 0.6, 0.9, 1.0);
  const Number drop = GENERATE(0.7, 1.0, 12.3);
  const bool round = GENERATE(true, false);
  Lab lab({.colliders = {floor_at_zero}});
  const Ref ball =
      lab.add(Position{0, -drop - 0.1}, Body{.restitution = restitution}, round_or_square(round, 0.1), Weight{});
  Number highest = 0;
  lab.play(Tick(std::sqrt(2 * drop / g) * (1 + restitution) * 60) + 3, [&] {
    if (lab.velocity(ball).y < 0)
      highest = -lab.at(ball).y - 0.1 + lab.velocity(ball).y * lab.velocity(ball).y / (2 * g);
  });
  CHECK(highest == near(restitution * restitution * drop, 0.001));
  CHECK(lab.spin(ball) == near(0, 1e-9));
}

TEST_CASE("balls that meet head on part as Newton says") {
  Lab lab;
  const Ref heavy =
      lab.add(Position{0, 0}, Body{.mass = 3.0_kg, .velocity = {2, 0}, .restitution = 0.5}, CircleShape{});
  const Ref light = lab.add(Position{2.01, 0}, Body{.velocity = {-2, 0}}, CircleShape{});
  lab.play(60);
  CHECK(lab.velocity(heavy).x == Approx(0.5));
  CHECK(lab.velocity(light).x == Approx(2.5));
}

TEST_CASE("any collision keeps momentum, and angular momentum, and makes no energy") {
  Random random(3);
  int collisions = 0;
  for (int trial = 0; trial < 200; ++trial) {
    Lab lab;
    std::vector<Ref> both;
    const bool elastic = trial % 2 == 0;
    for (const Number side : {-1, 1}) {
      const Mass mass(between(random, 0.5, 5));
      const Body body{.mass = mass,
                      .inertia = Inertia(mass.value * 0.06),
                      .velocity = {-side * between(random, 1, 4), 0},
                      .angle = between(random, 0, 6),
                      .angular_velocity = AngularVelocity(between(random, -3, 3)),
                      .restitution = elastic ? 1 : 0.4,
                      .friction = elastic ? 0 : 0.6};
      both.push_back(
          lab.add(Position{side, between(random, -0.25, 0.25)}, body, round_or_square(random.between(0, 1) == 1, 0.3)));
    }
    const auto totals = [&] {
      std::array<Number, 4> sum{};
      for (const Ref object : both) {
        const Vec momentum = lab.velocity(object) * lab.body(object).mass.value;
        const Number spin = lab.spin(object) * lab.body(object).inertia.value;
        sum = {sum[0] + momentum.x, sum[1] + momentum.y, sum[2] + cross(lab.at(object), momentum) + spin,
               sum[3] + (momentum.dot(lab.velocity(object)) + spin * lab.spin(object)) / 2};
      }
      return sum;
    };
    const auto before = totals();
    const Vec first_velocity = lab.velocity(both[0]);
    const Number closing = (first_velocity - lab.velocity(both[1])).length();
    lab.play(90);
    const auto after = totals();
    CAPTURE(trial);
    collisions += lab.printed.empty() ? 0 : 1;
    CHECK(after[0] == near(before[0], 1e-9));
    CHECK(after[1] == near(before[1], 1e-9));
    // A blow's lever arms are out by as much as the bodies move in one step.
    const Number blow = (lab.velocity(both[0]) - first_velocity).length() * lab.body(both[0]).mass.value;
    CHECK(after[2] == near(before[2], blow * closing / 240));
    CHECK(after[3] <= before[3] * (1 + 1e-9));
    if (elastic) CHECK(after[3] >= before[3] * 0.99);
  }
  CHECK(collisions == 200);
}

TEST_CASE("friction stops a box where it should, and sets a sliding disc rolling at two thirds of its speed") {
  Lab lab({.colliders = {floor_at_zero}});
  const Ref box = lab.add(Position{0, -0.1}, Body{.velocity = {3, 0}}, BoxShape{{0.4, 0.2}}, Weight{});
  const Ref disc = lab.add(Position{5, -0.1}, Body{.velocity = {3, 0}}, CircleShape{0.1_m}, Weight{});
  lab.play(90);
  CHECK(lab.at(box).x == near(9 / (2 * 0.5 * g), 1e-3));
  CHECK(lab.velocity(disc).x == near(2, 1e-3));
  CHECK(lab.spin(disc) == near(20, 1e-2));
}

TEST_CASE("a box holds on a slope below the angle of friction, and slides above it") {
  const Number slope = GENERATE(0.44, 0.49);
  const Vec up = -perpendicular(direction(slope));
  Lab lab({.colliders = {{PlaneShape{up}}}});
  const Ref box = lab.add(Position{up.x * 0.1, up.y * 0.1}, Body{.angle = slope}, BoxShape{{0.4, 0.2}}, Weight{});
  lab.play(120);
  CHECK(lab.at(box).dot(direction(slope)) ==
        near(std::max(2 * g * (std::sin(slope) - 0.5 * std::cos(slope)), 0.0), 1e-3));
}

TEST_CASE("a box slides over the joints of a tiled floor") {
  const Number speed = GENERATE(1.0, 30.0);
  Lab lab;
  for (int tile = 0; tile < 130; ++tile) lab.add(Position{tile * 0.5, 0.25}, BoxShape{{0.5, 0.5}});
  const Ref box =
      lab.add(Position{0, -0.0998}, Body{.velocity = {speed, 0}, .friction = 0}, BoxShape{{0.2, 0.2}}, Weight{});
  lab.play(120);
  CHECK(lab.at(box).x == near(2 * speed, 1e-3));
}

TEST_CASE("fast bodies do not tunnel through a thin wall") {
  Random random(4);
  for (int trial = 0; trial < 300; ++trial) {
    Lab lab({.rate = trial % 2 == 0 ? 240 : 60});
    lab.add(Position{0, 0}, BoxShape{{0.01, 1e4}});
    const Body body{.velocity = {between(random, 50, 2000), between(random, -100, 100)},
                    .angle = between(random, 0, 6),
                    .angular_velocity = AngularVelocity(between(random, -60, 60)),
                    .restitution = random.fraction()};
    const std::array<AnyRecord, 3> shapes{CircleShape{0.01_m}, BoxShape{{0.02, 0.02}}, BoxShape{{0.6, 0.02}}};
    const Ref bullet = lab.add(Position{between(random, -9, -1), 0}, body, shapes.at(trial % 3));
    lab.play(30);
    CAPTURE(trial);
    CHECK(lab.at(bullet).x < 0);
    CHECK(!lab.printed.empty());
  }
}

TEST_CASE("nor through each other, nor when knocked from rest, nor do they hit what they pass") {
  Lab lab;
  const auto bullet = [&](Number x, Number y, Number speed) {
    return lab.add(Position{x, y}, Body{.velocity = {speed, 0}, .restitution = 1}, CircleShape{0.02_m});
  };
  const Ref left = bullet(-7, 0, 900);
  const Ref right = bullet(8, 0, -900);
  bullet(-7, 5, 900);
  const Ref knocked = bullet(0, 5, 0);
  lab.add(Position{0.3, 5}, BoxShape{{0.01, 1}});
  const Ref passing = bullet(-7, 10, 900);
  lab.add(Position{0, 10.53}, CircleShape{});
  lab.add(Position{2, 9.47}, BoxShape{});
  lab.play(5);
  CHECK(lab.velocity(left).x == Approx(-900));
  CHECK(lab.velocity(right).x == Approx(900));
  CHECK(lab.at(knocked).x < 0.3);
  CHECK(lab.velocity(passing) == Vec{900, 0});
}

TEST_CASE("a bouncy body comes to a dead stop on the floor") {
  Lab lab({.rate = GENERATE(60, 240), .colliders = {floor_at_zero}});
  const Ref thing =
      lab.add(Position{0, -1}, Body{.restitution = 0.8}, round_or_square(GENERATE(true, false), 0.1), Weight{});
  lab.play(400);
  lab.printed.clear();
  CHECK(restlessness(lab, {thing}) < 1e-9);
  CHECK(lab.at(thing).y == near(-0.1, 0.0006));
  CHECK(lab.velocity(thing).length() < 1e-9);
  CHECK(lab.printed.empty());
}

TEST_CASE("a pyramid stands still, a slim tower's sway dies away, and neither sinks") {
  Lab lab({.colliders = {floor_at_zero}});
  Random random(6);
  std::vector<Ref> boxes;
  const auto add = [&](Number x, int row) {
    boxes.push_back(lab.add(Position{x, -0.105 - 0.21 * row}, Body{}, BoxShape{{0.2, 0.2}}, Weight{}));
  };
  for (int row = 0; row < 10; ++row) {
    for (int column = row; column < 10; ++column) add(0.22 * (column - row / 2.0), row);
  }
  const std::vector<Ref> pyramid = std::exchange(boxes, {});
  for (int row = 0; row < 10; ++row) add(-2 + between(random, -0.01, 0.01), row);
  lab.play(240);
  CHECK(restlessness(lab, pyramid) < 1e-5);
  CHECK(restlessness(lab, boxes) < 3e-3);
  lab.play(1500);
  CHECK(restlessness(lab, boxes) < 1e-4);
  CHECK(lab.at(pyramid.back()).y == near(-1.9, 0.005));
  CHECK(lab.at(boxes.back()).y == near(-1.9, 0.005));
}

TEST_CASE("a heap of mixed things settles inside its bin") {
  Lab lab({.colliders = bin(1.5)});
  Random random(7);
  std::vector<Ref> things;
  for (int row = 0; row < 20; ++row) {
    for (int column = 0; column < 6; ++column) {
      const Position place{0.15 + 0.24 * column + between(random, -0.01, 0.01), -0.2 - 0.25 * row};
      const Body body{.mass = Mass(between(random, 0.5, 2)), .angle = between(random, 0, 6), .restitution = 0.5};
      things.push_back(
          lab.add(place, body, round_or_square(random.between(0, 1) == 1, between(random, 0.05, 0.08)), Weight{}));
    }
  }
  lab.play(900);
  CHECK(restlessness(lab, things) < 5e-3);
  lab.play(900);
  CHECK(restlessness(lab, things) < 1e-3);
  for (const Ref thing : things)
    CHECK((lab.at(thing).y < -0.049 && lab.at(thing).x > 0.049 && lab.at(thing).x < 1.451));
}

TEST_CASE("a light box bears one a hundred times as heavy") {
  Lab lab({.colliders = {floor_at_zero}});
  lab.add(Position{0, -0.25}, Body{}, BoxShape{{0.5, 0.5}}, Weight{});
  const Ref heavy = lab.add(Position{0, -0.75}, Body{.mass = 100.0_kg}, BoxShape{{0.5, 0.5}}, Weight{});
  lab.play(600);
  CHECK(restlessness(lab, {heavy}) < 1e-4);
  CHECK(lab.at(heavy).y == near(-0.75, 0.002));
}

TEST_CASE("a composite stands on its parts, and a rising floor carries it") {
  Lab lab;
  lab.add(Body{.velocity = {0, -0.5}}, PlaneShape{});
  const Ref cart = lab.add(Position{0, -0.5}, Body{.angle = 0.2}, Weight{},
                           CompositeShape{.circle_radius = {0.1, 0.1},
                                          .circle_at = {{-0.3, 0.1}, {0.3, 0.1}},
                                          .box_size = {{0.8, 0.1}},
                                          .box_at = {{0, 0}}});
  lab.play(120);
  CHECK(lab.at(cart).y == near(-1.2, 0.001));
  CHECK(lab.body(cart).angle == near(0, 0.002));
}

TEST_CASE("things put inside one another ease apart, and gain no speed") {
  Lab lab;
  const Ref one = lab.add(Body{}, BoxShape{});
  const Ref other = lab.add(Body{}, CircleShape{});
  lab.play(60);
  CHECK((lab.at(one) - lab.at(other)).length() == near(1, 0.001));
  CHECK(lab.velocity(one) == Vec());

  for (int count = 0; count < 600; ++count) lab.add(Body{}, CircleShape{});
  lab.play(1);
  CHECK(lab.warnings ==
        std::vector<std::string>{"physics: too many shapes lie inside one another; some do not collide"});
}
