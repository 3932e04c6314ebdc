#include <atomic>

#include <troupe/tools/inspection.hpp>

#include "runtime/puppet.hpp"

namespace troupe::testing {
namespace {

/// Rings three times, and after each ring listens for a note.
struct Bell {
  Int rung = 0;

  static Self::Next run(Self me) { return me.then(2, &Bell::ring, 3); }
  Self::Next ring(Self me, Int left) {
    say(me, "rings", ++rung, me.random().between(0, 999));
    me.edit<Score>().n += rung;
    if (left == 1) return {};
    return me.then_receive<Note>(4, &Bell::listen, left - 1);
  }
  static Self::Next listen(Self me, const std::optional<Received<Note>>& note, Int left) {
    say(me, "heard", note ? note->message.n : -1);
    return me.then(0, &Bell::ring, left);
  }
};

struct Dozer {
  static Sequence run(Self me) {
    co_await me.wait(5);
    say(me, "wakes");
  }
};

struct Brittle {
  Brittle() = default;
  Brittle(const Brittle& /*other*/) {
    if (breaks) throw Error("it is glued down");
  }
  Brittle& operator=(const Brittle&) = default;
  ~Brittle() = default;

  static void tick(Self me) { ++me.edit<Score>().n; }

  static inline std::atomic<bool> breaks = false;
};

struct Hoarder {
  static void tick(Self me) {
    if (me.world().tick() >= 5) me.edit<Score>().n = ++hoard;
  }

  static inline std::atomic<Int> hoard = 0;
};

struct Latecomer {
  static void tick(Self me) {
    say(me, me.find<Score>() == nullptr ? "has none" : "has one");
    me.set(Score{});
    ++me.edit<Score>().n;
  }
};

Catalog belfry() {
  Catalog catalog;
  catalog.kind<Bell>("bell").has(Score{});
  catalog.kind<Dozer>("dozer");
  catalog.kind<Brittle>("brittle").has(Score{});
  catalog.kind<Hoarder>("hoarder").has(Score{});
  catalog.kind<Latecomer>("latecomer");
  catalog.messages<Note>();
  return catalog;
}

World world_with(const char* kind, const Catalog& catalog = belfry(), Tick sync_test = 0) {
  World world(catalog, {.threads = 2, .sync_test = sync_test});
  world.spawn(kind, {.name = "it"});
  return world;
}

Int score_in(const World& world) { return world.snapshot().read<Score>("it").n; }

}  // namespace

TEST_CASE("stages wait, receive and end") {
  World world = world_with("bell");
  CHECK(play(world, 4).size() == 1);
  world.input("it", Note{7});
  const Lines lines = play(world, 20);
  REQUIRE(lines.size() == 4);
  CHECK(lines[0] == "5 it heard 7");
  CHECK_THAT(lines[1], Catch::Contains("5 it rings 2"));
  CHECK(lines[2] == "9 it heard -1");
  CHECK(score_in(world) == 6);
}

TEST_CASE("a tick that is played again at once does not see the components that it added the first time") {
  World world(belfry(), {.threads = 1});
  world.spawn("latecomer", {.name = "it"});
  const World::Checkpoint before = world.checkpoint();
  CHECK(play(world, 1) == Lines{"1 it has none"});
  world.restore(before);
  CHECK(play(world, 1) == Lines{"1 it has none"});
  CHECK(score_in(world) == 1);
}

TEST_CASE("a world goes on from any checkpoint, in any order, as it first did") {
  World world = world_with("bell");
  std::vector<World::Checkpoint> checkpoints;
  std::vector<std::pair<Lines, std::uint64_t>> ticks;
  for (int tick = 0; tick < 14; ++tick) {
    checkpoints.push_back(world.checkpoint());
    Lines lines = play(world, 1);
    ticks.emplace_back(std::move(lines), tools::deep_digest(world));
  }
  for (const std::size_t from : {3U, 12U, 0U, 7U, 7U, 2U}) {
    CHECK(checkpoints[from].obstacle().empty());
    world.restore(checkpoints[from]);
    CHECK(world.totals().ticks == checkpoints[from].tick());
    for (std::size_t tick = from; tick < std::min(from + 5, ticks.size()); ++tick) {
      CHECK(play(world, 1) == ticks[tick].first);
      CHECK(tools::deep_digest(world) == ticks[tick].second);
    }
  }
}

TEST_CASE("a checkpoint holds the input that was waiting, and other input makes another future") {
  World world = world_with("bell");
  play(world, 3);
  const World::Checkpoint quiet = world.checkpoint();
  world.input("it", Note{1});
  const World::Checkpoint noted = world.checkpoint();
  world.restore(quiet);
  CHECK(play(world, 1).empty());
  world.restore(noted);
  CHECK(play(world, 1).at(0) == "4 it heard 1");
}

TEST_CASE("a coroutine is no obstacle until it has been resumed") {
  World world = world_with("dozer");
  play(world, 1);
  const World::Checkpoint asleep = world.checkpoint();
  CHECK_THAT(asleep.obstacle(), Catch::Contains("'it' (dozer) cannot be copied: it waits in a C++ coroutine"));
  play(world, 3);
  world.restore(asleep);
  CHECK(play(world, 6) == Lines{"6 it wakes"});

  const std::uint64_t digest = tools::deep_digest(world);
  CHECK_THROWS_WITH(world.restore(asleep), Catch::Contains("'it' (dozer) cannot be copied"));
  CHECK(tools::deep_digest(world) == digest);
}

TEST_CASE("a copy that throws is named, and the world stays as it was") {
  World world = world_with("brittle");
  const World::Checkpoint whole = world.checkpoint();
  play(world, 3);
  Brittle::breaks = true;
  const World::Checkpoint broken = world.checkpoint();
  CHECK_THROWS_WITH(world.restore(whole), Catch::Contains("'it' (brittle) cannot be copied: it is glued down"));
  Brittle::breaks = false;
  CHECK_THROWS_WITH(world.restore(broken), Catch::Contains("'it' (brittle) cannot be copied: it is glued down"));
  CHECK(score_in(world) == 3);
  world.restore(whole);
  CHECK(score_in(world) == 0);
}

TEST_CASE("a system's memory goes back too, unless it is declared uncopyable") {
  Catalog catalog = belfry();
  catalog.system("counter", [count = Int{0}](Tables& tables) mutable { tables.set(tables.get("it"), Score{++count}); });
  World world = world_with("brittle", catalog);
  play(world, 2);
  const World::Checkpoint two = world.checkpoint();
  play(world, 5);
  world.restore(two);
  play(world, 1);
  CHECK(score_in(world) == 3);

  catalog.uncopyable("counter");
  World other = world_with("brittle", catalog);
  CHECK_THROWS_WITH(other.restore(other.checkpoint()), Catch::Contains("the system 'counter' cannot be copied"));
  CHECK_THROWS_WITH(catalog.uncopyable("conter"), Catch::Contains("conter"));
}

TEST_CASE("a kind that is declared uncopyable stands in the way only while there is one") {
  Catalog catalog = belfry();
  catalog.uncopyable("hoarder");
  World world = world_with("bell", catalog);
  CHECK(world.checkpoint().obstacle().empty());
  world.spawn("hoarder", {.name = "magpie"});
  CHECK(world.checkpoint().obstacle() == "'magpie' (hoarder) cannot be copied: it is declared uncopyable");
}

TEST_CASE("a checkpoint may outlive its world, and fits no other") {
  const World::Checkpoint stray = world_with("bell").checkpoint();
  World world = world_with("bell");
  CHECK(stray.bytes() > 0);
  CHECK_THROWS_WITH(world.restore(stray), Catch::Contains("another world"));
  CHECK_THROWS_WITH(world.restore({}), Catch::Contains("empty"));
}

TEST_CASE("the sync test passes an honest kind, and catches one that hides state in a global") {
  World honest = world_with("bell", belfry(), 3);
  World plain = world_with("bell");
  CHECK(play(honest, 20) == play(plain, 20));
  CHECK(honest.sync_report().resimulated_ticks == 1 + 2 + 3 * 18);
  CHECK(honest.sync_report().difference.empty());

  Hoarder::hoard = 0;
  World hiding = world_with("hoarder", belfry(), 3);
  play(hiding, 20);
  CHECK(hiding.ended());
  CHECK(hiding.sync_report().difference ==
        "tick 5 went differently when it was played again: 'it' (hoarder): score.n was 1 the first time, and 2 the "
        "second");

  World dozing = world_with("dozer", belfry(), 3);
  CHECK_THROWS_WITH(dozing.step(), Catch::Contains("the sync test cannot go back, as 'it' (dozer)"));
}

}  // namespace troupe::testing
