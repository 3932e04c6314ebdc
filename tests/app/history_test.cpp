#include "history/history.hpp"

#include "support/catch.hpp"

#include <troupe/troupe.hpp>

namespace troupe::app {
namespace {

struct Bystander {};

}  // namespace

TEST_CASE("a history stays within its bound by thinning out evenly") {
  Catalog catalog;
  catalog.kind<Bystander>("bystander");
  World world(catalog, {.threads = 1});
  world.spawn("bystander");
  const Int bound = 10 * world.checkpoint().bytes() + 1000;
  History history(bound);
  for (Tick tick = 0; tick <= 30 * ticks_per_second; ++tick, world.step()) {
    if (history.wants(tick)) history.keep({world.checkpoint()});
    REQUIRE(history.bytes() <= bound);
  }
  for (const Tick tick : {0, 239, 240, 1000, 1800}) CHECK(history.latest_by(tick)->world.tick() == tick / 240 * 240);
  history.forget_after(500);
  CHECK(history.latest_by(1800)->world.tick() == 480);
  CHECK(history.wants(720));
  CHECK_FALSE(history.wants(480));
}

}  // namespace troupe::app
