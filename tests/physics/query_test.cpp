// Ray casts and overlap queries.
#include "physics/lab.hpp"

TEST_CASE("a ray stops at the first shape that it enters, of any form") {
  Lab lab({.colliders = {{PlaneShape{.at = {0, 9}}}}});
  const Ref ball = lab.add(Position{0, 5}, Body{}, CircleShape{1.0_m});
  const Ref diamond = lab.add(Position{3, 5}, Body{.angle = std::atan(1)}, BoxShape{});
  const Ref ramp = lab.add(Position{6, 5}, PolygonShape{{{-1, -1}, {1, 1}, {-1, 1}}});
  // Before physics has run, while they are awake, and once they are at rest.
  for (const Tick ticks : {1, 40, 1}) {
    const auto drop = [&](Number x, Number from = 0) {
      return cast_ray(lab.world.snapshot(), {x, from}, {x, 20}).value();
    };
    CHECK(drop(0.6).object == ball);
    CHECK((drop(0.6).normal - Vec{0.6, -0.8}).length() < 1e-9);
    CHECK(drop(0.6).distance.value == Approx(4.2));
    CHECK(drop(3.1).object == diamond);
    CHECK(drop(3.1).point.value.y == Approx(5.1 - std::sqrt(0.5)));
    CHECK(drop(6.5).object == ramp);
    CHECK(drop(6.5).point.value.y == Approx(5.5));
    CHECK_FALSE(drop(0, 5).object);
    CHECK(drop(5.5, 5.9).normal == Vec{0, -1});
    CHECK_FALSE(cast_ray(lab.world.snapshot(), {0, 0}, {0, 3.9}));
    CHECK_FALSE(cast_ray(lab.world.snapshot(), {0, 0}, {0, 0}));
    lab.play(ticks);
  }
}

TEST_CASE("a query leaves out sensors, ignored layers and one object's family, and a ray the back of a platform") {
  Lab lab;
  const Ref sensor = lab.add(Position{0, 1}, CircleShape{0.1_m}, Collider{.sensor = true});
  const Ref glass = lab.add(Position{0, 2}, CircleShape{0.1_m}, Collider{.layer = 7});
  const Ref hero = lab.add(Position{0, 4}, CircleShape{0.1_m});
  const Ref hat = lab.add(AttachedTo{hero, {0, -1}}, CircleShape{0.1_m});
  const Ref ledge = lab.add(Position{0, 5}, BoxShape{}, OneWay{});
  lab.play(1);
  const Snapshot world = lab.world.snapshot();
  const auto first = [&](const QueryFilter& filter) { return cast_ray(world, {0, 0}, {0, 9}, filter).value().object; };
  CHECK(first({.sensors = true}) == sensor);
  CHECK(first({}) == glass);
  CHECK(first({.ignores = {7}}) == hat);
  CHECK(first({.ignores = {7}, .except = hero}) == ledge);
  CHECK(cast_ray(world, {0, 9}, {0, 0}).value().object == hero);
  CHECK(overlapping(world, BoxShape{{1, 20}}.shape(), {.except = hero}) == std::vector{glass, ledge});
  CHECK(overlapping(world, CircleShape{0.0_m, {0, 3}}.shape()) == std::vector{hat});
  CHECK_THROWS_WITH(first({.ignores = {64}}), Catch::Matchers::EndsWith("must be from 0 to 63, not 64"));
}

TEST_CASE("queries agree with a look at every shape, as things come, go, move and rest") {
  Lab lab;
  Random random(9);
  const auto somewhere = [&] { return Vec{between(random, -6, 6), between(random, -6, 6)}; };
  std::size_t found = 0;
  for (int tick = 0; tick < 150; ++tick) {
    const Ref added = lab.add(Position::at(somewhere()), CircleShape{0.3_m});
    if (tick % 4 == 0) lab.world.input(added, Body{});
    const std::vector<Ref> all = lab.world.snapshot().with<CircleShape>();
    const Ref chosen = all.at(random.between(0, std::ssize(all) - 1));
    if (tick % 3 == 0) lab.world.input(chosen, Command{"die"});
    if (tick % 3 == 1) lab.world.input(chosen, Position::at(somewhere()));
    const Vec centre = somewhere();
    std::vector<Ref> expected;
    std::ranges::copy_if(all, std::back_inserter(expected),
                         [&](Ref each) { return (lab.at(each) - centre).length() < 3; });
    REQUIRE(overlapping(lab.world.snapshot(), CircleShape{2.7_m, Offset(centre)}.shape()) == expected);
    found += expected.size();
    lab.play(1);
  }
  CHECK(found > 500);
}

TEST_CASE("a system's query sees what has been written in this tick") {
  Catalog catalog = Lab::catalog({});
  std::vector<Number> distances;
  catalog.system("lift", [&](Tables& tables) {
    tables.update<Position>([](Ref, Position& at) { at.y -= 1; });
    distances.push_back(cast_ray(tables, {0, 0}, {0, 16}).value().distance.value);
  });
  World world(catalog, {.threads = 1, .engine = Engine::threads});
  world.spawn("thing", {.has = {Position{0, 9.5}, BoxShape{}}});
  world.run([&] { return world.totals().ticks < 3; });
  CHECK(distances == std::vector<Number>{8, 7, 6});
}
