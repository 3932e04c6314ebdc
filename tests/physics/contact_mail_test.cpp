// What objects hear of contacts, and who takes part in them.
#include "physics/lab.hpp"

TEST_CASE("both objects get mail as a contact begins and ends, and can ask in between") {
  Lab lab;
  const Ref table = lab.add_named("table", Position{0, 0.5}, BoxShape{});
  const Ref cup = lab.add_named("cup", Position{0, -0.3}, Body{}, BoxShape{{0.2, 0.2}}, CircleShape{0.1_m}, Weight{});
  lab.play(2);
  CHECK_FALSE(touching(lab.world.snapshot(), "cup", "table"));
  lab.play(60);
  CHECK(std::exchange(lab.printed, "") == "table meets cup\ncup meets table\n");
  CHECK(touching(lab.world.snapshot(), cup, table));
  CHECK(touching(lab.world.snapshot(), "table", "cup"));
  CHECK_FALSE(touching(lab.world.snapshot(), "table", "nobody"));

  SECTION("a teleport ends it, and strikes nothing on the way") {
    lab.world.input(cup, Position{0, 5});
    lab.play(2);
    CHECK(lab.printed == "table leaves cup\ncup leaves table\n");
    CHECK(lab.at(cup).y > 5);
  }
  SECTION("so does a death") {
    lab.world.input(table, Command{"die"});
    lab.play(2);
    CHECK(lab.printed == "cup leaves table\n");
    CHECK(lab.world.totals().dead_letters == 0);
  }
  CHECK(lab.world.snapshot().read<Touching>(cup).objects.empty());
}

TEST_CASE("contact mail tells where, which way and how hard") {
  struct Listener {
    static void on(Self me, const ContactBegan& contact) { me.set(contact); }
  };
  Catalog catalog;
  install(catalog, {.colliders = {floor_at_zero}});
  catalog.kind<Listener>("ball").has(Position{2, -1}, Body{.velocity = {0, 3}}, CircleShape{}).handles<ContactBegan>();
  World world(catalog);
  const Ref ball = world.spawn("ball");
  world.run([&] { return world.totals().ticks < 30; });
  const auto& contact = world.snapshot().read<ContactBegan>(ball);
  CHECK_FALSE(contact.other);
  CHECK((contact.point.value - Vec{2, 0}).length() < 0.01);
  CHECK(contact.normal == Vec{0, -1});
  CHECK(contact.speed.value == Approx(3));
  CHECK(world.snapshot().read<Touching>(ball).world);
}

TEST_CASE("a sensor notices what passes, however fast, and stops nothing") {
  const Number speed = GENERATE(2.0, 3000.0);
  Lab lab;
  lab.add_named("gate", Position{1, 0}, BoxShape{{0.01, 1}}, Collider{.sensor = true});
  const Ref runner = lab.add_named("runner", Body{.velocity = {speed, 0}}, CircleShape{0.05_m});
  lab.play(60);
  CHECK(lab.printed == "gate meets runner\nrunner meets gate\ngate leaves runner\nrunner leaves gate\n");
  CHECK(lab.at(runner).x == Approx(speed));
}

TEST_CASE("objects pass through each other if either ignores the other's layer") {
  Lab lab({.colliders = {{.shape = BoxShape{{100, 1}, {0, 3}}, .layer = 63}}});
  lab.add(Position{0, 1}, BoxShape{{100, 0.2}}, Collider{.layer = 1, .ignores = {2}});
  const auto drop = [&](Number x, const Collider& collider) {
    return lab.add(Position{x, 0}, Body{}, CircleShape{}, Weight{}, collider);
  };
  const Ref caught = drop(0, {.layer = 3});
  const Ref ignored = drop(2, {.layer = 2});
  const Ref ghost = drop(4, {.ignores = {1, 63}});
  lab.play(120);
  CHECK(lab.at(caught).y == near(0.4, 0.001));
  CHECK(lab.at(ignored).y == near(2, 0.001));
  CHECK(lab.at(ghost).y == Approx(2 * g));
}

TEST_CASE("a paused body hangs where it is, stays solid, and then goes on") {
  Lab lab;
  const Ref held = lab.add_named("held", Body{.velocity = {0, -1}}, BoxShape{}, Weight{});
  const Ref rider = lab.add_named("rider", Position{0, -2}, Body{}, CircleShape{}, Weight{});
  lab.world.input(rider, Command{"pause"});
  lab.play(60);
  CHECK(lab.at(held) == Vec());
  CHECK(lab.velocity(held) == Vec{0, -1});
  CHECK(lab.at(rider).y == near(-1, 0.001));
  CHECK(lab.printed == "rider meets held\n");
  lab.world.input(rider, Command{"resume"});
  lab.play(60);
  CHECK(lab.at(held).y == Approx(-0.5 + g / 2).margin(0.01));
}
