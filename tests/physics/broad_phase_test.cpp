#include <set>

#include "support/catch.hpp"

#include <troupe/broad_phase.hpp>
#include <troupe/troupe.hpp>
#include <troupe/world.hpp>

using namespace troupe;

namespace {

using ItemPairs = std::multiset<std::pair<BroadPhase::Item, BroadPhase::Item>>;

/// Points, small things and huge ones, on whole numbers so that many just touch, with a few far away.
Bounds some_bounds(Random& random) {
  const auto whole = [&](Int most) { return Number(random.between(0, most)); };
  const Vec low = Vec{whole(60), whole(60)} * (random.between(1, 50) == 1 ? 1e9 : 1);
  const Int longest = random.between(1, 30) == 1 ? 80 : 3;
  return {low, low + Vec{whole(longest), whole(longest)}};
}

ItemPairs pairs_by_brute_force(const std::vector<Bounds>& items) {
  ItemPairs pairs;
  for (BroadPhase::Item a = 0; a < items.size(); ++a) {
    for (BroadPhase::Item b = a + 1; b < items.size(); ++b) {
      const bool apart = items[a].high.x < items[b].low.x || items[b].high.x < items[a].low.x ||
                         items[a].high.y < items[b].low.y || items[b].high.y < items[a].low.y;
      if (!apart) pairs.emplace(a, b);
    }
  }
  return pairs;
}

void check_against_brute_force(const BroadPhase& phase, const std::vector<Bounds>& items) {
  ItemPairs paired;
  ItemPairs searched;
  phase.pairs([&](auto lower, auto higher) { return paired.emplace(lower, higher) != paired.end(); });
  for (BroadPhase::Item item = 0; item < items.size(); ++item) {
    phase.search(items[item], [&](auto other, const Bounds&) {
      if (item < other) searched.emplace(item, other);
    });
  }
  const ItemPairs expected = pairs_by_brute_force(items);
  CHECK(bool(paired == expected));
  CHECK(bool(searched == expected));
}

std::vector<Ref> near_by_brute_force(const Snapshot& world, Vec centre, Number radius) {
  std::vector<Ref> found;
  world.each<Position>([&](Ref object, const Position& at) {
    if ((at.vec() - centre).length() <= radius) found.push_back(object);
  });
  return found;
}

struct Wanderer {
  static void tick(Self me) {
    auto& at = me.edit<Position>();
    if (me.world().near(at.vec(), 5) != near_by_brute_force(me.world(), at.vec(), 5)) throw Error("they differ");
    at = {Number(me.random().between(0, 40)), Number(me.random().between(0, 40))};
    if (me.random().between(1, 10) > 1) return;
    me.die();
    me.spawn(Wanderer{});
  }
};

}  // namespace

TEST_CASE("the broad phase agrees with brute force, as built and after growing") {
  Random random(5);
  BroadPhase phase;
  for (const int count : {0, 1, 8, 9, 50, 700}) {
    std::vector<Bounds> items(count);
    for (Bounds& item : items) item = some_bounds(random);
    phase.build(items);
    check_against_brute_force(phase, items);
    for (BroadPhase::Item item = 0; item < items.size(); item += 7) {
      const Bounds more = some_bounds(random);
      phase.grow(item, more);
      items[item] = items[item].joined(more);
    }
    check_against_brute_force(phase, items);
  }
}

TEST_CASE("the broad phase takes things in one place, endless things, and the most uneven spread") {
  constexpr Number endless = std::numeric_limits<Number>::infinity();
  std::vector<Bounds> items(40, Bounds{{1, 1}, {1, 1}});
  items.push_back({{-endless, -endless}, {endless, endless}});
  for (int power = 0; power < 500; ++power) items.push_back({{std::ldexp(1, power), 0}, {std::ldexp(1, power), 1}});
  BroadPhase phase;
  phase.build(items);
  check_against_brute_force(phase, items);

  int heard = 0;
  CHECK_FALSE(phase.pairs([&](auto, auto) { return ++heard < 3; }));
  CHECK(heard == 3);
}

TEST_CASE("near agrees with brute force in turns on many threads, and between ticks") {
  Catalog catalog;
  catalog.kind<Wanderer>("wanderer").has(Position{});
  World world(catalog, {.threads = 4, .objects_per_actor = 10, .engine = Engine::threads});
  for (int count = 0; count < 150; ++count) world.spawn("wanderer");
  for (int tick = 0; tick < 8; ++tick) {
    world.step();
    CHECK(world.snapshot().near({20, 20}, 13) == near_by_brute_force(world.snapshot(), {20, 20}, 13));
    const Ref newcomer = world.spawn("wanderer", {.has = {Position{-100, 0}}});
    CHECK(world.snapshot().near({-100, 0}, 0) == std::vector{newcomer});
  }
  CHECK(world.totals().crashes == 0);
  CHECK(world.snapshot().near({}, -1).empty());
  CHECK(world.snapshot().near({}, std::numeric_limits<Number>::infinity()).size() == 158);
}
