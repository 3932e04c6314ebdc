#include "support/catch.hpp"

#include <troupe/physics/physics.hpp>
#include <troupe/troupe.hpp>

#include "inspector/picking.hpp"
#include "playback/observer.hpp"
#include "playback/transport.hpp"

namespace troupe::app {
namespace {

/// Plays as the simulation would for so many sixtieths of a second, and returns the tick reached.
Tick after_beats(Transport& transport, int beats) {
  for (int beat = 0; beat < beats; ++beat) transport.reached(transport.goal());
  return transport.status().tick;
}

struct Patch {
  Number side = 10;

  void tick(Self me) const { me.draw(draw::Rectangle{.at = {50, 50}, .size = {side, side}}); }
};

}  // namespace

TEST_CASE("a live run pauses, steps and changes speed, but with no history never goes back", "[inspector]") {
  Transport transport(forever, false);
  CHECK(after_beats(transport, 10) == 10);
  transport.step(1);
  transport.step(1);
  CHECK(after_beats(transport, 10) == 12);
  transport.step(-1);
  CHECK(after_beats(transport, 10) == 12);
  transport.set_paused(false);
  transport.set_speed(0.25);
  CHECK(after_beats(transport, 8) == 14);
  transport.set_speed(1000);
  CHECK(after_beats(transport, 1) == 14 + 32);
}

TEST_CASE("a replay seeks both ways within its length, and stops at its end", "[inspector]") {
  Transport transport(100, true);
  transport.seek(90);
  CHECK(after_beats(transport, 30) == 100);
  CHECK(transport.status().paused);
  transport.step(-1);
  transport.step(-1);
  CHECK(transport.goal() == 98);
  transport.reached(0);
  CHECK(transport.status().sought == 98);
  CHECK(after_beats(transport, 5) == 98);
  transport.seek(-7);
  CHECK(after_beats(transport, 5) == 1);
  transport.stop_before(1);
  CHECK(after_beats(transport, 5) == 0);
  transport.seek(1000);
  CHECK(after_beats(transport, 5) == 100);
  transport.set_paused(false);
  CHECK(after_beats(transport, 5) == 5);

  transport.seek(80);
  transport.reached(40, true);
  CHECK_FALSE(transport.status().sought);
}

TEST_CASE("clicks go down through the objects under them, and reach scenery last", "[inspector]") {
  Catalog catalog;
  catalog.kind<Patch>("patch");
  World world(catalog, {.threads = 1, .drawing = true});
  const Ref low = world.spawn(Patch{});
  const Ref high = world.spawn(Patch{});
  const Ref haze = world.spawn(Patch{90});
  world.step();
  const auto click = [&](Vec at, Ref selected) {
    return pick_next(world.output().render, {}, {100, 100}, at, selected);
  };
  CHECK(click({50, 50}, {}) == high);
  CHECK(click({50, 50}, high) == low);
  CHECK(click({50, 50}, low) == haze);
  CHECK(click({50, 50}, haze) == high);
  CHECK(click({20, 20}, low) == haze);
  CHECK(click({1, 1}, low) == Ref());
}

TEST_CASE("the observer gives colliders as they lie and the time of ticks, and nothing unless asked", "[inspector]") {
  Catalog catalog;
  physics::install(catalog);
  catalog.kind<Patch>("patch").has(Position{3, 4}, physics::Body{.angle = std::acos(0.0)},
                                   physics::BoxShape{.at = physics::Offset(1, 0)});
  World world(catalog, {.threads = 1});
  world.spawn("patch");
  Observer observer(world);
  CHECK(observer.look() == nullptr);
  CHECK(observer.attend_to({.colliders = true, .tick_times = true}));
  world.step();
  observer.after_tick();
  const auto sight = observer.look();
  CHECK(sight->colliders.at(0).at.x == Approx(3));
  CHECK(sight->colliders.at(0).at.y == Approx(5));
  CHECK(sight->tick_times.size() == 1);
  CHECK(observer.attend_to({}));
  CHECK(observer.look() == nullptr);
}

}  // namespace troupe::app
