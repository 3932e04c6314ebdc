// Attached shapes, sensors and bodies, from being attached to being let go.
#include "physics/lab.hpp"

TEST_CASE("what is attached, along any chain, meets neither its carrier nor its fellows, and pushes all else") {
  Lab lab;
  const Ref knight = lab.add_named("knight", Body{.velocity = {2, 0}}, BoxShape{});
  const Ref arm = lab.add(AttachedTo{knight, {0.4, 0}});
  lab.add_named("shield", AttachedTo{arm, {0.4, 0}}, BoxShape{});
  lab.add_named("boss", AttachedTo{arm, {0.2, 0}}, Body{.mass = 50.0_kg}, CircleShape{0.3_m}, Weight{});
  const Ref crate = lab.add_named("crate", Position{3, 0}, Body{}, BoxShape{});
  lab.play(60);
  CHECK(lab.velocity(knight) == Vec{2, 0});
  CHECK(lab.at(crate).x == near(3.8, 0.001));
  CHECK(lab.velocity(crate).x == near(2, 1e-6));
  CHECK(lab.printed == "shield meets crate\ncrate meets shield\n");
}

TEST_CASE("a sensor on a body notices fixed shapes, however fast, and not those behind a wall that stops the body") {
  Lab lab;
  const Ref hero = lab.add_named("hero", Body{.velocity = {GENERATE(6.0, 60.0), 0}}, CircleShape{});
  lab.add_named("feet", AttachedTo{hero, {0, 1}}, CircleShape{0.1_m}, Collider{.sensor = true});
  lab.add_named("pebble", Position{2.1, 1}, CircleShape{0.01_m});
  lab.add_named("wall", Position{5, 0}, BoxShape{});
  lab.add_named("hidden", Position{4.4, 1}, CircleShape{0.01_m});
  lab.play(60);
  CHECK(lab.printed.starts_with("feet meets pebble\npebble meets feet\n"));
  CHECK(lab.printed.find("hidden") == std::string::npos);
}

TEST_CASE("a shape on a carrier that is teleported is there in the same tick, and strikes nothing on the way") {
  Lab lab;
  const Ref ghost = lab.add(Position{});
  lab.add_named("blade", AttachedTo{ghost, {0, 5}}, CircleShape{}, Collider{.sensor = true});
  lab.add_named("near", Position{5, 5}, Body{}, CircleShape{});
  const Ref far = lab.add_named("far", Position{10, 5}, Body{}, CircleShape{});
  lab.play(40);
  lab.world.input(ghost, Position{10, 0});
  lab.play(1);
  CHECK(touching(lab.world.snapshot(), far, "blade"));
  lab.play(1);
  CHECK(lab.printed == "blade meets far\nfar meets blade\n");
}

TEST_CASE("a body that is carried gathers no speed of its own, and leaves with its carrier's") {
  Lab lab;
  const Ref plane = lab.add(Body{.immovable = GENERATE(true, false), .velocity = {3, 0}}, BoxShape{});
  const Ref parcel = lab.add(Position{9, 9}, Body{.velocity = {0, -7}}, CircleShape{}, Weight{});
  lab.world.input(parcel, AttachedTo{plane, {0, 2}});
  lab.play(60);
  CHECK(lab.at(parcel) == lab.at(plane) + Vec{0, 2});
  CHECK(lab.velocity(parcel) == Vec{3, 0});
  SECTION("when it is let go") { lab.world.input(parcel, AttachedTo{}); }
  SECTION("when the carrier dies") { lab.world.input(plane, Command{"die"}); }
  lab.play(60);
  CHECK(lab.at(parcel).x == near(6, 1e-9));
  CHECK(lab.at(parcel).y == near(2 + g / 2, 1e-9));
}

TEST_CASE("a cup stands on a waiter's tray, and they sleep and wake together") {
  Lab lab({.colliders = {floor_at_zero}});
  const Ref waiter = lab.add(Position{0, -0.5}, Body{}, BoxShape{}, Weight{});
  const Ref tray = lab.add(AttachedTo{waiter, {2, -1}}, BoxShape{{1, 0.1}});
  const Ref cup = lab.add(Position{2, -1.7}, Body{.mass = 20.0_kg}, BoxShape{{0.2, 0.2}}, Weight{});
  lab.play(60);
  CHECK(lab.at(cup).y == near(-1.65, 0.001));
  CHECK((lab.sleeps(waiter) && lab.sleeps(cup)));
  SECTION("he jumps") {
    lab.world.input(waiter, Body{.velocity = {0, -3}});
    lab.play(10);
    CHECK(lab.at(waiter).y < -0.8);
    CHECK(lab.at(cup).y - lab.at(tray).y == near(-0.15, 0.002));
  }
  SECTION("he takes the tray away") {
    lab.world.input(tray, AttachedTo{waiter, {-2, -1}});
    lab.play(60);
    CHECK(lab.at(cup).y == near(-0.1, 0.001));
  }
}

TEST_CASE("a body that has rested on a fixed carrier falls when that goes") {
  Lab lab;
  const Ref hook = lab.add(Position{1, 0});
  const Ref lamp = lab.add(AttachedTo{hook, {0, 1}}, Body{}, CircleShape{}, Weight{});
  lab.play(60);
  lab.world.input(hook, Command{"die"});
  lab.play(60);
  CHECK(lab.at(lamp).y == near(1 + g / 2, 1e-9));
}
