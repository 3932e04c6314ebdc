// What rests costs nothing, and yet nothing is missed by it.
#include <troupe/tools/inspection.hpp>

#include "physics/lab.hpp"

TEST_CASE("a stack falls asleep, keeps its touches, and is woken by whatever could move it") {
  Lab lab;
  const Ref shelf = lab.add_named("shelf", Position{0, 0.5}, BoxShape{{20, 1}});
  const Ref bottom = lab.add_named("bottom", Position{0, -0.5}, Body{}, BoxShape{}, Weight{});
  const Ref top = lab.add_named("top", Position{0, -1.5}, Body{}, BoxShape{}, Weight{});
  const Ref apart = lab.add(Position{8, -0.5}, Body{}, BoxShape{}, Weight{});
  lab.play(40);
  REQUIRE((lab.sleeps(bottom) && lab.sleeps(top) && lab.sleeps(apart)));
  CHECK(lab.velocity(top) == Vec());
  CHECK(touching(lab.world.snapshot(), shelf, bottom));
  lab.printed.clear();

  SECTION("but not by a value written over itself, nor by a sensor") {
    lab.world.input(top, lab.body(top));
    lab.add_named("eye", Position{0, -2}, CircleShape{0.1_m}, Collider{.sensor = true});
    lab.play(2);
    CHECK(lab.sleeps(top));
    CHECK(lab.printed == "top meets eye\neye meets top\n");
    return;
  }
  SECTION("a nudge, which sends no mail and leaves other islands asleep") {
    lab.world.input(bottom, Body{.force = {1, 0}});
    lab.play(5);
    CHECK((!lab.sleeps(top) && lab.sleeps(apart) && lab.printed.empty()));
    CHECK(lab.at(top).y == near(-1.5, 1e-6));
    return;
  }
  SECTION("the shelf's death") { lab.world.input(shelf, Command{"die"}); }
  SECTION("its teleport") { lab.world.input(shelf, Position{0, 9}); }
  SECTION("its turning into a sensor") { lab.world.input(shelf, Collider{.sensor = true}); }
  SECTION("its setting off") { lab.world.input(shelf, Body{.immovable = true, .velocity = {0, 1}}); }
  SECTION("the death of the one below") { lab.world.input(bottom, Command{"die"}); }
  SECTION("a change of gravity") { lab.world.input(top, Weight{{0, -1}}); }
  SECTION("a fixed shape put inside it") { lab.add(Position{0.8, -1.5}, BoxShape{}); }
  SECTION("a spring that another owns") { lab.add(Spring{.object = top, .anchor = {0, -9}}); }
  lab.play(30);
  CHECK((lab.at(top) - Vec{0, -1.5}).length() > 0.1);
}

TEST_CASE("a blow passes through sleepers as if they had been awake") {
  const auto last_of_a_row = [](bool sleep) {
    Lab lab({.sleep = sleep});
    Ref last;
    for (int ball = 0; ball < 12; ++ball)
      last = lab.add(Position{ball * 0.3, 0}, Body{.restitution = 1}, CircleShape{0.1_m});
    lab.play(40);
    REQUIRE(lab.sleeps(last) == sleep);
    lab.add(Position{-1, 0}, Body{.velocity = {200, 0}}, CircleShape{0.1_m});
    lab.play(6);
    CHECK(lab.at(last).x > 9);
    return lab.at(last);
  };
  CHECK(last_of_a_row(true) == last_of_a_row(false));
}

TEST_CASE("what drifts freely, or rides on a slow belt, never sleeps") {
  Lab lab;
  const Ref mote = lab.add(Position{0, -9}, Body{.velocity = {1e-5, 0}}, CircleShape{});
  lab.add(Position{0, 0.5}, Body{.immovable = true, .velocity = {1e-4, 0}}, BoxShape{});
  const Ref load = lab.add(Position{0, -0.5}, Body{}, BoxShape{}, Weight{});
  lab.play(120);
  CHECK(lab.at(mote).x == Approx(2e-5));
  CHECK(lab.at(load).x == near(2e-4, 1e-6));
}

TEST_CASE("what a later system writes wakes a sleeper too") {
  Catalog catalog = Lab::catalog({.colliders = {floor_at_zero}});
  catalog.system("gust", [](Tables& tables) {
    if (tables.tick() == 50) tables.update<Body>([](Ref, Body& body) { body.velocity = {0, -3}; });
  });
  World world(catalog, {.threads = 1, .engine = Engine::threads});
  const Ref leaf = world.spawn("thing", {.has = {Position{0, -0.5}, Body{}, BoxShape{}, Weight{}}});
  world.run([&] { return world.totals().ticks < 50; });
  REQUIRE(asleep(world.snapshot(), leaf));
  world.step();
  CHECK(world.snapshot().read<Position>(leaf).y < -0.54);
}

TEST_CASE("sleepers, fixed shapes and joints come back whole from a checkpoint") {
  Lab lab;
  for (int tile = 0; tile < 8; ++tile) lab.add(Position{tile - 4.0, 0.5}, BoxShape{});
  const Ref top = lab.add(Position{0, -1.5}, Body{}, BoxShape{}, Weight{});
  lab.add(Position{0, -0.5}, Body{}, BoxShape{}, Weight{});
  lab.add(Position{3, -4}, Body{}, CircleShape{}, Weight{}, DistanceJoint{.length = 3.0_m, .anchor = {0, -4}});
  const std::uint64_t unplayed = tools::deep_digest(lab.world);
  const auto start = lab.world.checkpoint();
  lab.play(35);
  REQUIRE(lab.sleeps(top));
  lab.add(Position{-3, -1.5}, Body{.velocity = {20, 0}}, CircleShape{});
  const auto before_the_blow = lab.world.checkpoint();
  lab.play(40);
  REQUIRE(lab.at(top).x > 0.5);
  const std::uint64_t digest = tools::deep_digest(lab.world);
  lab.world.restore(start);
  CHECK(tools::deep_digest(lab.world) == unplayed);
  lab.world.restore(before_the_blow);
  lab.play(40);
  CHECK(tools::deep_digest(lab.world) == digest);
}
