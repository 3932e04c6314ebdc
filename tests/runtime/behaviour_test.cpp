// Sequences and composition.
#include "runtime/puppet.hpp"

namespace troupe::testing {
namespace {

Task<Int> slow_sum(Self me, Int a, Int b) {
  co_await me.wait(2);
  co_return a + b;
}

Sequence stunned(Self me) {
  say(me, "stunned");
  co_await me.wait(2);
  say(me, "recovered");
}

struct Mortal {
  Int armour = 0;
  static void start(Self me) { say(me, "mortal starts"); }
  void on(Self me, const Note& hit) const { say(me, "hurt", hit.n - armour); }
  static Sequence run(Self me) {
    const auto hit = co_await me.receive<Note>();
    say(me, "mortal receives", hit->message.n);
  }
};

struct Knight {
  Int armour = 1;
  bool shield = true;
  static void start(Self me) { say(me, "knight starts"); }
  bool on(Self /*me*/, Note& hit) {
    hit.n /= 2;
    ++armour;
    return std::exchange(shield, false);
  }
  static Sequence run(Self me) {
    co_await me.wait(1);
    say(me, "knight runs");
  }
};

}  // namespace

TEST_CASE("a sequence waits, awaits other sequences, and polls") {
  World world = small_world();
  world.spawn(Puppet{.sequence = [](Self me) -> Sequence {
                const Int sum = co_await slow_sum(me, 1, 2);
                say(me, sum);
                const bool at_once = co_await me.wait_until([] { return true; });
                const bool in_time = co_await me.wait_until([&] { return me.age() == 5; }, 2);
                const bool too_late = co_await me.wait_until([] { return false; }, 2);
                say(me, at_once, in_time, too_late);
              }},
              {.name = "a"});
  CHECK(play(world, 9) == Lines{"3 a 3", "7 a true true false"});
}

TEST_CASE("receive gives the first message of a later turn, or nothing when time runs out") {
  World world = small_world();
  world.spawn(Puppet{.sequence = [](Self me) -> Sequence {
                const auto nothing = co_await me.receive<Note>(1);
                const auto first = co_await me.receive<Note>(1);
                say(me, nothing.has_value(), first->message.n, me.world().name(first->from));
                const auto second = co_await me.receive<Note>(1);
                say(me, second.has_value());
              }},
              {.name = "a"});
  world.spawn(at(2,
                 [](Self me) {
                   me.send("a", Note{1});
                   me.send("a", Note{2});
                 }),
              {.name = "b"});
  CHECK(play(world, 5) == Lines{"3 a note 1 from b", "3 a note 2 from b", "3 a false 1 b", "4 a false"});
}

TEST_CASE("a switch from a handler takes over in that turn, and one from the sequence in the next") {
  World world = small_world();
  world.spawn(Puppet{.on_note = [](Self me, Int) { me.switch_to(stunned(me)); },
                     .sequence = [](Self me) -> Sequence {
                       co_await me.wait(2);
                       say(me, "attacks");
                     }},
              {.name = "a"});
  world.spawn(Puppet{.sequence = [](Self me) -> Sequence {
                me.send("a", Note{});
                co_await me.wait(5);
                co_return me.switch_to(stunned(me));
              }},
              {.name = "b"});
  CHECK(play(world, 9) == Lines{"2 a note 0 from b", "2 a stunned", "4 a recovered", "7 b stunned", "9 b recovered"});
}

TEST_CASE("an exception deep in a sequence is a crash") {
  World world = small_world();
  world.spawn(Puppet{.sequence = [](Self me) -> Sequence { co_await me.wait(0); }}, {.name = "a"});
  CHECK(play(world, 1) == Lines{"1 a restarted: a wait must last at least 1 tick, not 0"});
}

TEST_CASE("used behaviours start and run first, get messages last, and share tags, components and vars") {
  Catalog catalog = puppets();
  catalog.kind<Mortal>("mortal").tags("alive").has(Score{1}, Position{}).vars<&Mortal::armour>().handles<Note>();
  catalog.kind<Knight>("knight").uses("mortal").has(Score{2}).vars<&Knight::armour>().handles<Note>();
  World world = small_world(catalog);
  const Ref knight = world.spawn("knight", {.name = "k"});
  world.spawn(Puppet{[](Self me) { me.send("k", Note{20}); }});
  CHECK(play(world, 3) ==
        Lines{"1 k mortal starts", "1 k knight starts", "2 k knight runs", "3 k hurt 7", "3 k mortal receives 10"});
  CHECK(world.snapshot().has_tag(knight, "alive"));
  CHECK(world.snapshot().read<Score>(knight).n == 2);
  CHECK(world.snapshot().find<Position>(knight) != nullptr);
}

TEST_CASE("a catalog's mistakes are all reported at start-up") {
  Catalog catalog;
  catalog.kind<Mortal>("mortal").uses("knight");
  catalog.kind<Knight>("knight").uses("mortal");
  catalog.kind<Puppet>("puppet").uses("nkight");
  CHECK_THROWS_WITH(World(catalog),
                    Catch::Contains("mortal uses knight uses mortal") && Catch::Contains("did you mean 'knight'?"));
  CHECK_THROWS_WITH(catalog.kind<Puppet>("puppet"), Catch::Contains("already declared"));
}

}  // namespace troupe::testing
