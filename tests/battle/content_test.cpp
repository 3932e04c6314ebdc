#include "battle/fight.hpp"

namespace troupe::battle {

TEST_CASE("a user's folder adds an enemy, a sprite, a chip and an encounter") {
  const Scratch folder;
  folder.write("assets/moth.png", Files().bytes(TROUPE_SOURCE "/assets/battle/chips/tea.png"));
  folder.write("moth.lua",
               "kind { name = 'moth', uses = { 'enemy' }, has = { look = { sprite = 'moth', animated = false } } }");
  folder.write("mine.toml", R"(
    [chip.swat]
    title = "Swat"
    icon = "moth"
    effect = "strike"
    homing = true
    attack = { damage = 33 }
    [encounter.attic]
    title = "The Attic"
    terrain = ["h.....", "......", "......"]
    enemies = [{ kind = "moth", column = 6, row = 3, hp = 33 }]
  )");
  const Scene scene = battle_scene(R"(
    battle = { content = ["mine.toml"] }
    [[object]]
    kind = "rehearsal"
    encounter = "attic"
    folder = ["swat A"]
  )",
                                   folder.path(), {{"autoplay", ""}});
  Theatre theatre(1, scene);
  theatre.run(10);
  CHECK(theatre.panel({1, 1}).terrain == "holy");
  CHECK(theatre.hp(theatre.panel({6, 3}).occupant) == 33);
  theatre.run_until([&] { return theatre.world.ended(); }, 300);
  CHECK_THAT(theatre.printed, Catch::StartsWith("The Attic: rank S"));
}

TEST_CASE("a mistake in a content file is reported at its line") {
  const std::string chip = "[chip.x]\ntitle = 'X'\nicon = 'chips/tea'\n";
  const std::string encounter = "[encounter.x]\ntitle = 'X'\n\n";
  const auto [text, cause] = GENERATE_COPY(table<std::string, std::string>({
      {chip + "efect = 'shot'", "'effect'"},
      {chip + "effect = 'shoot'", "'shot'"},
      {chip + "attack = { shape = 'wyde' }\neffect = 'shot'", "'wide'"},
      {chip + "attack = { speed = 0 }\neffect = 'shot'", "speed"},
      {chip + "attack = { sprite = 'effects/blst' }\neffect = 'shot'", "'effects/blast'"},
      {chip + "attack = { sprite = 'cast/pip' }\neffect = 'shot'", "animation named 'play'"},
      {chip + "parts = ['canon', 'tea']\neffect = 'shot'", "'cannon'"},
      {encounter + "enemies = [{ kind = 'drumer' }]", "'drummer'"},
      {encounter + "enemies = [{ kind = 'drummer', row = 4 }]", "row"},
      {encounter + "enemies = []", "at least one enemy"},
      {encounter + "terrain = ['...', '...', '...']", "six of"},
      {encounter + "rewards = ['cannon']", "\"cannon A\""},
      {"\n\n[folders]\nstarter = ['cannon A']", "30 cards"},
      {"\n\n[rules]\npoison_ticks = 0", "poison_ticks"},
  }));
  const Scratch folder;
  folder.write("mine.toml", text);
  CHECK_THROWS_WITH(battle_scene("battle = { content = ['mine.toml'] }", folder.path()),
                    Catch::Contains("mine.toml:4") && Catch::Contains(cause));
}

}  // namespace troupe::battle
