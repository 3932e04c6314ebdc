#include "script/stage.hpp"

namespace troupe::testing {

TEST_CASE("a reload keeps components, vars, timers and mail, and a bad save changes nothing") {
  ScriptStage stage;
  stage.save("scene.toml", "[[object]]\nname = 'imp'\nkind = 'imp'");
  stage.save("words.lua", "return 'old'");
  stage.save("imp.lua", R"(
    message("poke", { text = "" })
    component("health", { hp = 10 })
    kind { name = "imp", has = { health = {} }, vars = { rage = 0 } }
    function start() after(4, "poke", { text = "timer" }) end
    function tick() self.health.hp, self.rage = self.health.hp - 1, self.rage + 1 end
    function run() wait(1); send("imp", "poke", { text = "mail" }); wait(1); print("the old run") end)");
  World world(stage.load(), {.threads = 2, .objects_per_actor = GENERATE(1U, 50U)});
  CHECK(play(world, 2).empty());
  CHECK_FALSE(stage.files.changed());

  stage.save("words.lua", "return 'new'");
  stage.save("imp.lua", R"(
    component("health", { armour = 3, hp = 99 })
    component("wings", { span = 2 })
    message("poke", { force = 7, text = "" })
    kind { name = "imp", tags = { "flier" }, has = { health = {}, wings = {} }, vars = { mood = "calm", rage = 0 } }
    function start() print("started again") end
    function on.poke(poke) print(poke.text, poke.force) end
    function run()
      print(require "words", self.health.hp, self.ref.health.armour, self.rage, self.mood, self.wings.span, #world.tagged("flier"))
    end)");
  REQUIRE(stage.files.changed());
  world.reload(stage.load());
  CHECK(play(world, 1) == Lines{"mail\t7", "new\t8\t3\t2\tcalm\t2\t1"});

  stage.save("imp.lua", "kind { name = 'imp' }\nfunction tick( end");
  REQUIRE(stage.files.changed());
  CHECK_THROWS_WITH(stage.load(), Catch::Contains("imp.lua:2"));
  CHECK_FALSE(stage.files.changed());

  stage.save("scene.toml", "");
  stage.save("imp.lua", "kind { name = 'renamed' }");
  CHECK_THROWS_WITH(world.reload(stage.load()), Catch::Contains("'imp' is gone"));
  CHECK(play(world, 2) == Lines{"timer\t7"});
}

TEST_CASE("an object that crashed for good gets another chance, with its last components") {
  ScriptStage stage;
  const std::string head = "kind { name = 'imp', has = { position = {} }, on_crash = 'stop' }\n";
  stage.save("scene.toml", "[[object]]\nname = 'imp'\nkind = 'imp'");
  stage.save("imp.lua", head + "function tick() self.position.x = self.age; assert(self.age < 3, 'oops') end");
  World world(stage.load());
  CHECK(play(world, 5) == Lines{"3 imp stopped: oops"});
  stage.save("imp.lua", head + "function start() print(self.name, self.position.x) end");
  world.reload(stage.load());
  CHECK(play(world, 2) == Lines{"imp\t2.0"});
}

TEST_CASE("a C++ sequence, and a pause with its waiting mail, go on through a reload") {
  ScriptStage stage;
  stage.library.packages["native"] = [](Setup& setup) { setup.catalog.kind<Puppet>("puppet").handles<Note>(); };
  stage.save("scene.toml", "packages = ['native']\n[[object]]\nname = 'imp'\nkind = 'imp'");
  const std::string head = "kind { name = 'imp', tags = { 'ice' } }\n";
  stage.save("imp.lua", head);
  World world(stage.load());
  world.spawn(Puppet{.sequence = [](Self me) -> Sequence {
    me.pause("ice");
    me.send("imp", Note{4});
    co_await me.wait(4);
    me.resume("ice");
  }});
  play(world, 3);
  stage.save("imp.lua", head + "function on.note(note) print(world.tick, self.age, note.n) end");
  world.reload(stage.load());
  CHECK(play(world, 4) == Lines{"6\t2\t4"});
}

}  // namespace troupe::testing
