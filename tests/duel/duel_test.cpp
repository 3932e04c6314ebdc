#include "support/catch.hpp"

#include <troupe/tools/inspection.hpp>

#include "battle/duel/arena.hpp"
#include "battle/duel/package.hpp"
#include "scenery/package.hpp"

namespace troupe::duel {
namespace {

using Launch = std::map<std::string, std::string>;

Scene duel_scene(Launch launch) {
  const Library library{{{"duel", package}, {"scenery", scenery::package}}, TROUPE_SOURCE, std::move(launch)};
  Files files;
  return load_scene(files, find_scene("duel", library), library);
}

/// The shipped duel, with both fighters just on stage.
struct Match {
  explicit Match(Launch launch = {{"window", ""}}, WorldOptions options = {.threads = 1, .drawing = true})
      : world(duel_scene(std::move(launch)), options) {
    play(2);
  }

  void play(Tick ticks) {
    for (Tick tick = 0; tick < ticks && !world.ended(); ++tick) {
      world.step();
      printed += world.output().printed;
      for (const Crash& crash : world.output().crashes) FAIL(to_string(crash));
    }
  }
  template <class Test>
  void play_until(Test test) {
    for (Tick tick = 0; tick < 120 * ticks_per_second && !test(); ++tick) play(1);
    REQUIRE(test());
  }
  void tap(const char* command, const char* object = "player") {
    world.input(object, Command{command, true});
    world.input(object, Command{command, false});
    play(1);
  }

  bool alive(const char* name) const { return bool(world.snapshot().get(name)); }
  Int hp(const char* name) const { return world.snapshot().read<Health>(name).hp; }
  std::pair<Int, Int> place(const char* name) const {
    const auto& panel = world.snapshot().read<Panel>(name);
    return {panel.column, panel.row};
  }
  bool aiming() const { return world.snapshot().read<Pose>("enemy").name == "aim"; }
  const Figure* text(std::string_view wanted) {
    for (const Figure& figure : world.output().render.figures) {
      if (figure.text == wanted) return &figure;
    }
    return nullptr;
  }

  World world;
  std::string printed;
};

using Place = std::pair<Int, Int>;

}  // namespace

TEST_CASE("the player moves a panel for each press, within the left half", "[duel]") {
  Match match;
  CHECK(match.place("player") == Place{1, 1});
  match.tap("right");
  CHECK(match.place("player") == Place{2, 1});
  for (const char* command : {"right", "up", "up"}) match.tap(command);
  CHECK(match.place("player") == Place{2, 0});
  for (const char* command : {"left", "left", "left", "down", "down", "down"}) match.tap(command);
  CHECK(match.place("player") == Place{0, 2});
}

TEST_CASE("a shot takes one HP from an enemy in its row, and none from another", "[duel]") {
  Match match;
  const bool in_line = GENERATE(true, false);
  if (!in_line) match.tap("up");
  match.tap("shoot");
  match.play(30);
  CHECK(match.hp("enemy") == (in_line ? 9 : 10));
  CHECK(match.hp("player") == 100);
  CHECK(match.world.snapshot().tagged("pellet").empty());
}

TEST_CASE("presses while reloading fire one more shot", "[duel]") {
  Match match;
  for (int press = 0; press < 5; ++press) match.tap("shoot");
  match.play(38);
  CHECK(match.hp("enemy") == 8);
  CHECK(match.world.snapshot().tagged("pellet").empty());
}

TEST_CASE("nobody steps through a shot, whenever they step", "[duel]") {
  const Tick delay = GENERATE(range(0, 16));
  Match match;
  match.tap("shoot");
  match.play(delay);
  match.world.input("enemy", Teleport{3, 1});
  match.play(20);
  CHECK(match.hp("enemy") == 9);
}

TEST_CASE("a teleport goes anywhere in the fighter's own half, and nowhere else", "[duel]") {
  Match match;
  match.world.input("player", Teleport{0, 2});
  for (const Teleport outside : {Teleport{3, 1}, Teleport{-1, 0}, Teleport{0, 3}}) match.world.input("player", outside);
  match.play(1);
  CHECK(match.place("player") == Place{0, 2});
}

TEST_CASE("a label shows its fighter's health, and follows it with no lag", "[duel]") {
  Match match;
  match.world.input("player", Shot{7});
  match.play(10);
  CHECK(match.text("100") == nullptr);
  CHECK(match.text("10") != nullptr);
  match.tap("right");
  const Figure* label = match.text("93");
  REQUIRE(label != nullptr);
  CHECK(label->at.x == Approx(match.world.snapshot().read<Position>("player").x));
  CHECK(label->motion.x > 0);
}

TEST_CASE("the enemy warns of its shot, which can then be dodged", "[duel]") {
  Match match;
  const bool dodge = GENERATE(true, false);
  match.play_until([&] { return match.aiming(); });
  CHECK(match.place("enemy").second == match.place("player").second);
  match.play(20);
  CHECK(match.world.snapshot().tagged("orb").empty());
  if (dodge) match.tap("down");
  match.play(80);
  CHECK(match.hp("player") == (dodge ? 100 : 80));
}

TEST_CASE("an idle player loses, and a rematch starts afresh", "[duel]") {
  Match match;
  match.tap("rematch", "referee");
  match.world.input("enemy", Shot{3});
  match.play_until([&] { return match.text("YOU LOSE") != nullptr; });
  CHECK(match.printed == "You lose.\n");
  match.play(600);
  CHECK_FALSE(match.alive("player"));
  CHECK(match.hp("enemy") == 7);

  match.tap("rematch", "referee");
  match.play(3);
  CHECK(match.text("YOU LOSE") == nullptr);
  CHECK(match.hp("player") == 100);
  CHECK(match.hp("enemy") == 10);
  CHECK(match.text("7") == nullptr);
}

TEST_CASE("the enemy's death wins, and takes its label and its shot along", "[duel]") {
  Match match;
  match.play_until([&] { return !match.world.snapshot().tagged("orb").empty(); });
  match.world.input("enemy", Shot{10});
  match.play(60);
  CHECK(match.text("YOU WIN") != nullptr);
  CHECK(match.printed == "You win, with 100 HP left.\n");
  CHECK(match.world.snapshot().with<AttachedTo>().size() == 1);
  match.tap("quit", "referee");
  CHECK(match.world.ended());
}

TEST_CASE("the bot wins, and the headless run then ends", "[duel]") {
  const std::uint64_t seed = GENERATE(range(1, 11));
  Match match({{"autoplay", ""}}, {.seed = seed, .threads = 1, .objects_per_actor = 64});
  match.play_until([&] { return match.world.ended(); });
  CHECK_THAT(match.printed, Catch::StartsWith("You win"));
}

TEST_CASE("a duel comes out the same at any threads and packing", "[duel]") {
  const auto story = [](int threads, std::uint32_t packing) {
    Match match({{"autoplay", ""}, {"text", ""}}, {.threads = threads, .objects_per_actor = packing});
    match.play_until([&] { return match.world.ended(); });
    return match.printed + std::to_string(tools::deep_digest(match.world));
  };
  const std::string alone = story(1, 1);
  CHECK_THAT(alone, Catch::Contains("player 100 HP, enemy 10 HP\n        . . . | . . .\n        . P . | . E .\n"));
  CHECK(story(3, 1) == alone);
  CHECK(story(2, 4) == alone);
}

}  // namespace troupe::duel
