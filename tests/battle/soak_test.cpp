// Whole battles under many seeds. `battle_tests "[soak]" --success` adds the slowest, and lists the bot's wins.
#include <atomic>
#include <future>

#include <troupe/tools/inspection.hpp>

#include "battle/fight.hpp"

namespace troupe::battle {
namespace {

constexpr Tick longest_battle = 10 * 60 * ticks_per_second;

/// What is wrong with the stage, or "".
std::string broken_invariant(const Snapshot& world) {
  std::string broken;
  world.each<Fighter, Place, Health>([&](Ref ref, const Fighter& fighter, Place place, Health health) {
    if (!fighter.seated) return;
    // A panel has one occupant, so this also keeps two fighters from sharing one.
    const Panel* panel = panel_at(world, place);
    if (panel == nullptr || panel->occupant != ref) {
      broken = "is not the occupant of its panel";
    } else if (panel->terrain == "broken" && !fighter.floats) {
      broken = "stands in a hole";
    } else if (health.hp <= 0 || health.hp > health.max) {
      broken = "has impossible health";
    } else {
      return;
    }
    broken = world.name(ref) + " " + broken;
  });
  return broken;
}

/// The winning team, or what went wrong. It asserts nothing, so that it can run on any thread.
std::string play(const std::string& encounter, std::uint64_t seed, const char* stand_in) {
  World world(plain_scene(), {.seed = seed, .threads = 1, .objects_per_actor = 1000, .engine = Engine::threads});
  const Ref battle = world.spawn("battle", {.name = "battle", .vars = {{"encounter", encounter}}});
  world.spawn(stand_in);
  for (Tick tick = 0; tick < longest_battle; ++tick) {
    world.step();
    if (!world.output().crashes.empty()) return to_string(world.output().crashes.front());
    if (std::string broken = broken_invariant(world.snapshot()); !broken.empty()) return broken;
    if (const auto& bout = world.snapshot().read<Bout>(battle); !bout.winner.empty()) return bout.winner;
  }
  return "a hang";
}

Int wins(const std::string& encounter, std::size_t seeds, const char* stand_in) {
  std::vector<std::string> outcomes(seeds);
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t index = next++; index < seeds; index = next++)
      outcomes[index] = play(encounter, index + 1, stand_in);
  };
  auto second_core = std::async(std::launch::async, work);
  work();
  second_core.get();
  for (std::size_t index = 0; index < seeds; ++index) {
    const std::string& outcome = outcomes[index];
    if (outcome != "left" && outcome != "right" && outcome != "none") FAIL("seed " << index + 1 << ": " << outcome);
  }
  return std::count(outcomes.begin(), outcomes.end(), "left");
}

/// The menu bot picks chips, so that the fight starts, and then does nothing.
void check_that_idling_loses(std::size_t seeds) {
  for (const Encounter& encounter : shipped_content().encounters) {
    CAPTURE(encounter.id);
    CHECK(wins(encounter.id, seeds, "menu_bot") == 0);
  }
}

}  // namespace

TEST_CASE("over 50 seeds the bot nearly always wins the first battle, and sometimes the last", "[soak]") {
  for (const Encounter& encounter : shipped_content().encounters) {
    CAPTURE(encounter.id);
    const Int won = wins(encounter.id, 50, "bot");
    CHECK(won >= (&encounter == &shipped_content().encounters.front() ? 48 : 5));
    if (&encounter == &shipped_content().encounters.back()) CHECK(won <= 40);
  }
}

TEST_CASE("an idle player never wins") { check_that_idling_loses(3); }

TEST_CASE("over 50 seeds an idle player never wins", "[.][soak]") { check_that_idling_loses(50); }

TEST_CASE("the bot's campaign is the same with an actor for each object as on one thread") {
  const Scene scene = battle_scene("[[object]]\nname = 'campaign'\nkind = 'campaign'", ".", {{"autoplay", ""}});
  Theatre packed(1, scene);
  packed.run(2500);
  World actors(scene, {.threads = 2, .objects_per_actor = 1});
  actors.run([&] { return actors.totals().ticks < 2500; });
  CHECK(tools::deep_digest(actors) == tools::deep_digest(packed.world));
  CHECK_THAT(packed.printed, Catch::StartsWith("Drumroll: rank"));
}

}  // namespace troupe::battle
