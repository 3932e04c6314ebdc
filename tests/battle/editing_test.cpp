#include "battle/fight.hpp"

namespace troupe::battle {
namespace {

/// A folder whose chip "swat" is written in either language.
class Workshop {
 public:
  explicit Workshop(bool in_lua) : in_lua_(in_lua) {}

  Scene with_damage(Int damage) const {
    const std::string attack = "attack = { damage = " + std::to_string(damage) + " }";
    if (!in_lua_) return with("[chip.swat]\ntitle = 'S'\nicon = 'chips/tea'\neffect = 'shot'\n" + attack, "");
    return with(
        "",
        "local kit = require('chip_kit')\nlocal swat = kit.chip { name = 'swat', title = 'S', icon = 'chips/tea', " +
            attack + " }\nfunction swat.use() kit.shoot() end");
  }

  Scene with(const std::string& toml, const std::string& lua) const {
    folder_.write("mine.toml", toml);
    folder_.write("swat.lua", lua);
    return battle_scene("battle = { content = ['mine.toml'] }", folder_.path());
  }

 private:
  Scratch folder_;
  bool in_lua_;
};

}  // namespace

TEST_CASE("an edit changes a chip that is already loaded") {
  const Workshop workshop(GENERATE(false, true));
  Fight fight({"swat A", "swat A"}, 100, 1, workshop.with_damage(10));
  const Ref dummy = fight.dummy({5, 2});
  fight.load({"swat A", "swat A"});
  fight.use_chip();
  fight.world.reload(workshop.with_damage(200));
  fight.use_chip();
  CHECK(fight.hp(dummy) == 290);
}

TEST_CASE("an edit that removes a chip crashes nobody who holds it") {
  const Workshop workshop(GENERATE(false, true));
  Theatre theatre(1, workshop.with_damage(10));
  const Cards folder{"swat A", "swat A", "swat A", "swat A", "swat A", "swat A", "swat A", "cannon A"};
  theatre.world.spawn("rehearsal", {.vars = {{"enemies", Cards{"rocker"}}, {"folder", folder}}});
  theatre.run_until([&] { return theatre.alive("menu"); });
  theatre.run(5);
  theatre.world.spawn("bot");
  const bool while_choosing = GENERATE(false, true);
  if (!while_choosing) theatre.run_until([&] { return !theatre.get<Deck>("player").loaded.empty(); });
  theatre.world.reload(workshop.with("", ""));

  const Ref first = theatre.world.snapshot().get("player");
  theatre.run_until([&] { return theatre.alive("player") && !theatre.alive(first); }, 6000);
  theatre.run(2);
  CHECK(theatre.get<Deck>("player").hand == Cards{"cannon A"});
}

}  // namespace troupe::battle
