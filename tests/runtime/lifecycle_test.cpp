#include "runtime/puppet.hpp"

namespace troupe::testing {

TEST_CASE("a newborn is in its tick's snapshot, and takes its first turn in the next") {
  World world = small_world();
  const Puppet child{[](Self me) { say(me, "age", me.age(), "of", me.world().name(me.parent())); }};
  world.spawn(at(1, [&](Self me) { me.spawn(child, {.name = "pup", .has = {Score{5}}}); }), {.name = "dam"});
  CHECK(play(world, 1).empty());
  CHECK(world.snapshot().read<Score>("pup").n == 5);
  CHECK(play(world, 1) == Lines{"2 pup age 1 of dam"});
}

TEST_CASE("of two spawns of one name the older wins, unless the other replaces") {
  const bool replace = GENERATE(false, true);
  World world = small_world();
  world.spawn(at(1, [](Self me) { me.spawn(Puppet{}, {.name = "boss", .has = {Score{1}}}); }));
  world.spawn(at(1, [&](Self me) { me.spawn(Puppet{}, {.name = "boss", .has = {Score{2}}, .replace = replace}); }),
              {.name = "junior"});
  CHECK(play(world, 2) == (replace ? Lines{} : Lines{"2 junior spawn_failed boss taken"}));
  CHECK(world.snapshot().read<Score>("boss").n == (replace ? 2 : 1));
}

TEST_CASE("a spawn beyond the population limit is refused") {
  World world = small_world(puppets(), {.population = 2});
  world.spawn(at(1,
                 [](Self me) {
                   me.spawn(Puppet{}, {.name = "fits"});
                   me.spawn(Puppet{}, {.name = "extra"});
                 }),
              {.name = "dam"});
  CHECK(play(world, 2) == Lines{"2 dam spawn_failed extra limit"});
  CHECK_THROWS_WITH(world.spawn(Puppet{}), Catch::Contains("population"));
}

TEST_CASE("automatic names are unique, even against chosen ones that look like them") {
  World world = small_world();
  const Ref first = world.spawn(Puppet{});
  const Ref squatter = world.spawn(Puppet{}, {.name = "puppet#3"});
  const Ref third = world.spawn(Puppet{});
  const Snapshot snapshot = world.snapshot();
  CHECK(snapshot.name(first) == "puppet#1");
  for (const Ref object : {first, squatter, third}) CHECK(snapshot.get(snapshot.name(object)) == object);
  CHECK_FALSE(snapshot.get("puppet#01"));
  CHECK_THROWS_WITH(world.spawn(Puppet{}, {.name = "puppet#1"}), Catch::Contains("taken"));
}

TEST_CASE("a dead object has no components, and keeps its name for one more tick") {
  World world = small_world();
  const Ref fly = world.spawn(at(1, [](Self me) { me.die(); }), {.name = "fly"});
  play(world, 1);
  CHECK_FALSE(world.snapshot().alive(fly));
  CHECK(world.snapshot().find<Score>(fly) == nullptr);
  CHECK(world.snapshot().name(fly) == "fly");
  CHECK(world.snapshot().kind(fly) == "puppet");
  play(world, 1);
  CHECK(world.snapshot().name(fly).empty());
  CHECK(world.still());
}

TEST_CASE("a watch fires once, with the first reason that holds") {
  World world = small_world(puppets(OnCrash::stop));
  world.spawn(Puppet{[](Self me) {
                for (const char* name : {"a", "b", "b", "c", "d"}) {
                  if (me.age() == 1) me.watch(name);
                }
              }},
              {.name = "eye"});
  world.spawn(at(2, [](Self) { throw Error("oops"); }), {.name = "a"});
  world.spawn(at(2, [](Self me) { me.die(); }), {.name = "b"});
  world.spawn(Puppet{}, {.name = "c"});
  world.spawn(Puppet{}, {.name = "d"});
  world.spawn(at(2, [](Self me) {
    for (const char* name : {"a", "b", "c"}) me.kill(name);
    me.spawn(Puppet{}, {.name = "d", .replace = true});
  }));
  CHECK(play(world, 4) == Lines{"2 a stopped: oops", "3 eye down a crashed", "3 eye down b died", "3 eye down c killed",
                                "3 eye down d replaced"});
}

TEST_CASE("kill by name means the old holder, and watch by name the new one") {
  World world = small_world();
  world.spawn(at(1,
                 [](Self me) {
                   me.spawn(at(3, [](Self heir) { heir.die(); }), {.name = "king"});
                   me.kill("king");
                   me.watch("king");
                 }),
              {.name = "eye"});
  world.spawn(Puppet{}, {.name = "king"});
  CHECK(play(world, 4) == Lines{"4 eye down king died"});
}

TEST_CASE("linked children go with their parent, and are not born if it goes in the same tick") {
  const Puppet child = at(2, [](Self me) { me.spawn(Puppet{}, {.name = "grandchild", .linked = true}); });
  const bool replaced = GENERATE(false, true);
  World world = small_world();
  world.spawn(Puppet{[&](Self me) {
                if (me.age() == 1) me.spawn(child, {.linked = true});
                if (me.age() < 3) return;
                me.spawn(Puppet{}, {.name = "late", .linked = true});
                me.spawn(Puppet{}, {.name = "free"});
                if (!replaced) me.die();
              }},
              {.name = "parent"});
  world.spawn(at(3, [&](Self me) { me.spawn(Puppet{}, {.name = "parent", .replace = true}); }));
  play(world, 2);
  CHECK(world.snapshot().get("grandchild"));
  play(world, 1);
  CHECK_FALSE(world.snapshot().get("grandchild"));
  CHECK_FALSE(world.snapshot().get("late"));
  CHECK(world.snapshot().get("free"));
  CHECK(world.totals().objects == 3);
}

TEST_CASE("quit ends the run after its commit") {
  World world = small_world();
  world.spawn(at(2, [](Self me) {
    me.quit();
    me.edit<Score>().n = 1;
  }));
  play(world, 10);
  CHECK(world.ended());
  CHECK(world.totals().ticks == 2);
  CHECK(world.snapshot().read<Score>("puppet#1").n == 1);
}

TEST_CASE("a crashed turn leaves only its prints, and its whole inbox bounces") {
  World world = small_world();
  Puppet flaky = at(2, [](Self me) {
    me.edit<Score>().n = 99;
    me.send("pal", Note{});
    me.send("nobody", Note{});
    me.broadcast("all", Note{});
    me.spawn(Puppet{});
    me.kill("pal");
    me.pause("all");
    me.quit();
    me.draw(draw::Circle{});
    throw std::runtime_error("boom");
  });
  flaky.on_note = [](Self me, Int) { me.edit<Score>().n = 50; };
  const Ref first = world.spawn(flaky, {.name = "flaky", .tags = {"own"}, .has = {Score{7}}});
  world.spawn(at(1, [](Self me) { me.send("flaky", Note{1}); }), {.name = "pal", .tags = {"all"}});
  CHECK(play(world, 2) == Lines{"2 flaky note 1 from pal", "2 flaky restarted: boom"});
  CHECK(world.output().render.figures.empty());
  CHECK(play(world, 1) == Lines{"3 pal undelivered flaky note"});

  const Ref successor = world.snapshot().get("flaky");
  CHECK(successor > first);
  CHECK(world.snapshot().read<Score>(successor).n == 7);
  CHECK(world.snapshot().has_tag(successor, "own"));
  CHECK(world.totals().objects == 2);
}

TEST_CASE("a crash names the object, tick, step, file and line") {
  World world = small_world();
  const int line = __LINE__ + 1;
  world.spawn(Puppet{.on_note = [](Self, Int) { throw Error("boom"); }}, {.name = "a"});
  world.input("a", Note{});
  world.step();
  REQUIRE(world.output().crashes.size() == 1);
  CHECK(to_string(world.output().crashes[0]) ==
        fmt::format("{}:{}: boom\n  'a' (puppet) crashed in on.note at tick 1, and was restarted", __FILE__, line));
}

TEST_CASE("a restart gets the vars of the original spawn") {
  struct Counter {
    Int tally = 0;
    void tick(Self me) {
      say(me, ++tally);
      if (tally == 12) throw 0;
    }
  };
  Catalog catalog;
  catalog.kind<Counter>("counter").vars<&Counter::tally>();
  World world = small_world(catalog);
  world.spawn("counter", {.name = "c", .vars = {{"tally", 10}}});
  const Lines lines = play(world, 3);
  CHECK(lines.back() == "3 c 11");
}

TEST_CASE("the fourth crash within 600 ticks is the last") {
  const Tick fourth = GENERATE(600, 601);
  World world = small_world();
  world.spawn(Puppet{[&](Self me) {
    if (me.world().tick() <= 3 || me.world().tick() == fourth) throw Error("again");
  }});
  play(world, 602);
  CHECK(world.totals().crashes == 4);
  CHECK(world.totals().objects == (fourth == 600 ? 0 : 1));
}

TEST_CASE("stop, halt, and a kill in the same tick each leave a crashed object dead") {
  const OnCrash policy = GENERATE(OnCrash::restart, OnCrash::stop, OnCrash::halt);
  World world = small_world(puppets(policy));
  world.spawn(at(1, [](Self) { throw Error("oops"); }), {.name = "a"});
  world.spawn(at(1, [&](Self me) { me.kill(policy == OnCrash::restart ? "a" : "nobody"); }));
  play(world, 3);
  CHECK_FALSE(world.snapshot().get("a"));
  CHECK(world.totals().ticks == (policy == OnCrash::halt ? 1 : 3));
}

TEST_CASE("each object has its own seeded random stream") {
  const auto rolls = [](std::uint64_t seed, bool with_neighbour) {
    World world(puppets(), {.seed = seed});
    if (with_neighbour) world.spawn(Puppet{[](Self me) { me.random().bits(); }});
    world.spawn(Puppet{[](Self me) { say(me, me.random().between(1, 1'000'000)); }}, {.name = "a"});
    return play(world, 3);
  };
  CHECK(rolls(1, false) == rolls(1, true));
  CHECK(rolls(1, false) != rolls(2, false));
}

}  // namespace troupe::testing
