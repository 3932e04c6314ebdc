#include "support/catch.hpp"

#include <troupe/recording.hpp>
#include <troupe/troupe.hpp>

#include "support/scratch.hpp"

namespace troupe {
namespace {

struct Score {
  Int points = 0;
  using record = Record<"score", &Score::points>;
};

struct Scorer {
  Int points_a_press = 1;

  void on(Self me, const Command&) const { me.edit<Score>().points += points_a_press; }
};

/// A game as some release has it. The second gives two points a press, and may have forgotten that the first gave one.
Library release(Int newest_revision, Int first_with_two_points) {
  const auto game = [=](Setup& setup) {
    const Int points = setup.revision(newest_revision) >= first_with_two_points ? 2 : 1;
    setup.catalog.kind("scorer", Scorer{points}).has(Score{}).handles<Command>();
  };
  return {{{"game", game}}};
}

constexpr Tick recorded_ticks = 190;

std::string record_game(const Library& library, int objects = 1) {
  const testing::Scratch folder;
  Files files;
  const std::string text =
      "packages = ['game']\n[[object]]\nkind = 'scorer'\nname = 'p'\ncount = " + std::to_string(objects);
  const Scene scene = load_scene(files, folder.write("scene.toml", text), library);
  World world(scene, {.threads = 1, .engine = Engine::threads});
  Recorder recorder(folder.path() / "game.rec", scene, 1);
  for (Tick tick = 1; tick <= recorded_ticks; ++tick) {
    if (tick % 50 == 0) world.input("p1", Command{"press", true});
    recorder.before_tick(world);
    world.step();
    recorder.after_tick(world);
  }
  recorder.finish(world);
  return files.bytes(folder.path() / "game.rec");
}

/// Returns the points at the end, or at the divergence.
Int play(Replay& replay) {
  World world(replay.rewind(), {.seed = replay.seed(), .threads = 1, .engine = Engine::threads});
  while (world.totals().ticks < replay.length() && !replay.divergence()) {
    replay.before_tick(world);
    world.step();
    replay.after_tick(world);
  }
  return world.snapshot().read<Score>("p1").points;
}

/// Null if the bytes are refused.
std::unique_ptr<Replay> try_reading(std::string_view bytes) {
  try {
    return std::make_unique<Replay>(bytes, "game.rec", release(1, 2));
  } catch (const Error& error) {
    CHECK_THAT(error.what(), Catch::StartsWith("game.rec: this "));
    return nullptr;
  }
}

}  // namespace

TEST_CASE("a recording that is cut off at any byte plays its intact part, or is refused", "[replay]") {
  const std::string whole = record_game(release(1, 2));
  Tick longest = -1;
  for (std::size_t size = 0; size <= whole.size(); ++size) {
    CAPTURE(size);
    const auto replay = try_reading(std::string_view(whole).substr(0, size));
    REQUIRE((replay ? replay->length() : -1) >= longest);
    if (!replay) continue;
    longest = replay->length();
    REQUIRE(replay->ending() == (size == whole.size() ? Replay::Ending::whole : Replay::Ending::cut_off));
    REQUIRE(play(*replay) == longest / 50);
    REQUIRE_FALSE(replay->divergence());
  }
  CHECK(longest == recorded_ticks);
}

TEST_CASE("a flipped bit never passes for part of the run", "[replay]") {
  const std::string whole = record_game(release(1, 2));
  std::size_t noticed = 0;
  for (std::size_t at = 0; at < whole.size(); ++at) {
    CAPTURE(at);
    std::string bytes = whole;
    bytes[at] = static_cast<char>(bytes[at] ^ 1 << at % 8);
    const auto replay = try_reading(bytes);
    if (!replay || replay->ending() != Replay::Ending::whole) ++noticed;
    if (!replay) continue;
    REQUIRE(play(*replay) == replay->length() / 50);
    REQUIRE_FALSE(replay->divergence());
  }
  // The rest are in parts of gzip's headers that mean nothing here.
  CHECK(noticed > whole.size() * 9 / 10);
}

TEST_CASE("a rule changes behind a revision, and old recordings play by the old one", "[replay]") {
  const std::string old_game = record_game(release(1, 2));
  const std::string new_game = record_game(release(2, 2));
  Replay old_replay(old_game, "old", release(2, 2));
  Replay new_replay(new_game, "new", release(2, 2));
  CHECK(play(old_replay) == 3);
  CHECK(play(new_replay) == 6);
  CHECK_FALSE((old_replay.divergence() || new_replay.divergence()));
  CHECK_THROWS_WITH(Replay(new_game, "new", release(1, 2)).rewind(),
                    Catch::Contains("revision 2 of the rules of 'game'"));
}

TEST_CASE("a rule that changes with no revision is caught at its tick, or in a crowd within a span", "[replay]") {
  const auto [objects, earliest, latest] =
      GENERATE(table<int, Tick, Tick>({{1, 50, 50}, {500, 50, 50}, {2000, 49, 52}}));
  Replay replay(record_game(release(1, 2), objects), "old", release(1, 1));
  play(replay);
  const Divergence divergence = replay.divergence().value_or(Divergence());
  CHECK(divergence.earliest == earliest);
  CHECK(divergence.latest == latest);
}

}  // namespace troupe
