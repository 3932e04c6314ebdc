#include "playback/simulation.hpp"

#include <future>
#include "support/catch.hpp"

#include <troupe/troupe.hpp>

#include "playback/media.hpp"

namespace troupe::app {
namespace {

using namespace std::chrono_literals;

/// Shows how many commands it has had, and crashes at the one named "trip".
struct Tally {
  Int commands = 0;

  void on(Self me, const Command& command) {
    if (command.name == "trip") throw Error("tripped");
    ++commands;
    me.sound("ding");
  }
  void tick(Self me) const { me.draw(draw::Text{.text = std::to_string(commands)}); }
};

World tally_world() {
  Catalog catalog;
  catalog.assets({.sounds = {{"ding", {}}}});
  catalog.kind<Tally>("tally").handles<Command>();
  World world(catalog, {.threads = 1, .drawing = true});
  world.spawn("tally", {.name = "tally"});
  return world;
}

std::shared_ptr<const Media> no_media() {
  Files files;
  return std::make_shared<const Media>(Media{.atlas = Atlas(files, std::make_shared<Assets>(), {})});
}

/// A simulation, and a way to wait for its frames.
struct Rehearsal {
  explicit Rehearsal(decltype(Playable::reload) reload = {})
      : simulation({world, media, [] { return false; }, [this] { step(); }, {}, std::move(reload)}) {}

  void step() {
    world.step();
    ++ticks;
    ticks.notify_all();
  }
  template <class Test>
  const Frame& frame_where(Test test) {
    for (Tick seen = ticks; !test(simulation.newest()); seen = ticks) {
      REQUIRE(seen < 600);
      ticks.wait(seen);
    }
    return simulation.newest();
  }
  void command(const char* name) {
    simulation.post([name](World& played) { played.input("tally", Command{name, true}); });
  }

  World world = tally_world();
  std::shared_ptr<const Media> media = no_media();
  std::atomic<Tick> ticks = 0;
  Simulation simulation;
};

}  // namespace

TEST_CASE("beats keep to their grid, and only so many are made up after a stall", "[simulation]") {
  const Clock::time_point start;
  Metronome metronome(start, 10ms, 3);
  CHECK(metronome.next(start + 4ms) == start + 10ms);
  CHECK(metronome.next(start + 27ms) == start + 20ms);
  CHECK(metronome.next(start + 28ms) == start + 30ms);
  int overdue = 0;
  while (metronome.next(start + 5s) < start + 5s) ++overdue;
  CHECK(overdue == 3);
}

TEST_CASE("a triple buffer's reader sees whole values, never older ones, and at last the newest", "[simulation]") {
  constexpr int last = 200'000;
  TripleBuffer<std::array<int, 32>> buffer;
  const auto writer = std::async(std::launch::async, [&] {
    for (int value = 1; value <= last; ++value) {
      buffer.draft().fill(value);
      buffer.publish();
    }
  });
  int faults = 0;
  for (int seen = 0; seen < last;) {
    const auto& values = buffer.newest();
    if (values.front() < seen || values.front() != values.back()) ++faults;
    seen = values.front();
  }
  CHECK(faults == 0);
}

TEST_CASE("the simulation plays on though nobody takes its frames, and keeps the sounds", "[simulation]") {
  Rehearsal rehearsal;
  rehearsal.command("one");
  rehearsal.command("two");
  const Tick enough = rehearsal.ticks + 8;
  for (Tick seen = 0; seen < enough; seen = rehearsal.ticks) rehearsal.ticks.wait(seen);
  rehearsal.simulation.finish();
  CHECK(rehearsal.simulation.newest().list.tick == rehearsal.ticks);
  CHECK(rehearsal.simulation.newest().list.figures.at(0).text == "2");
  CHECK(rehearsal.simulation.take_sounds(*no_media()).empty());
  CHECK(rehearsal.simulation.take_sounds(*rehearsal.media).size() == 1);
  CHECK(rehearsal.simulation.take_sounds(*rehearsal.media).empty());
}

TEST_CASE("a crash is shown while the game goes on", "[simulation]") {
  Rehearsal rehearsal;
  rehearsal.command("trip");
  const Frame& frame =
      rehearsal.frame_where([](const Frame& each) { return !each.notices.empty() && !each.list.figures.empty(); });
  CHECK_THAT(frame.notices.at(0).text, Catch::Contains("simulation_test.cpp") && Catch::Contains("tripped"));
}

TEST_CASE("a failed reload is shown until a good one", "[simulation]") {
  std::atomic<bool> mended = false;
  Rehearsal rehearsal([&, failed = false]() mutable -> bool {
    if (!std::exchange(failed, true)) throw Error("stray comma");
    return mended;
  });
  const Tick first = rehearsal.frame_where([](const Frame& frame) { return !frame.notices.empty(); }).list.tick;
  const Frame& later = rehearsal.frame_where([&](const Frame& frame) { return frame.list.tick > first + 20; });
  CHECK_THAT(later.notices.at(0).text, Catch::Contains("stray comma"));
  mended = true;
  CHECK(rehearsal.frame_where([&](const Frame& frame) { return !frame.notices.at(0).trouble; }).notices.at(0).text ==
        "Reloaded");
}

TEST_CASE("what ends the simulation's thread is thrown to the window's", "[simulation]") {
  World world = tally_world();
  std::promise<void> reached;
  Simulation simulation({world, no_media(), [] { return false; },
                         [&] {
                           reached.set_value();
                           throw Error("disk full");
                         }});
  reached.get_future().wait();
  CHECK_THROWS_WITH(simulation.finish(), Catch::Contains("disk full"));
  CHECK(simulation.over());
}

TEST_CASE("repeated crashes are shown once with a count, only the latest few, and not for ever", "[simulation]") {
  Notices notices;
  for (int line = 1; line <= 5; ++line) notices.crashed({.tick = 1, .problem = {{"imp.lua", line}, "oops"}});
  notices.crashed({.tick = 100, .problem = {{"imp.lua", 5}, "oops"}});
  CHECK(notices.showing(100, false).size() == 3);
  CHECK_THAT(notices.showing(650, false).at(0).text, Catch::StartsWith("(2 times) imp.lua:5: oops"));
  CHECK(notices.showing(650, false).size() == 1);
  CHECK(notices.showing(700, false).empty());
}

}  // namespace troupe::app
