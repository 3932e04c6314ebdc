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

TEST_CASE("code that has seen a kind's vars and messages finds them anew after any number of reloads") {
  ScriptStage stage;
  stage.save("scene.toml", "object = [{ name = 'imp', kind = 'imp' }, { kind = 'other' }]");
  stage.save("other.lua", "kind { name = 'other' } function tick() end");
  const auto save_imp = [&](const std::string& first_var, const std::string& first_field) {
    stage.save("imp.lua", "kind { name = 'imp', vars = { " + first_var + ", rage = 0 } }\n" +  //
                              "message('poke', { " + first_field + ", n = 0 })" + R"(
      function tick() self.rage = self.rage + 1 send('imp', 'poke', { n = self.rage }) end
      function on.poke(poke) print(poke.n, self.rage) end)");
  };
  save_imp("a = 1", "a = 1");
  World world(stage.load());
  CHECK(play(world, 3) == Lines{"1\t1", "2\t2"});
  for (const std::string field : {"a = 1", "b = vec(0, 0)"}) {
    for (const std::string var : {"b = vec(0, 0)", "c = ''", "d = true"}) {
      save_imp(var, field);
      REQUIRE(stage.files.changed());
      world.reload(stage.load());
    }
    const std::string next = field == "a = 1" ? "4\t4" : "6\t6";
    CHECK(play(world, 2).back() == next);
  }
}

TEST_CASE("a reload starts a kind's first sequence, and those who have just gone keep their kind") {
  ScriptStage stage;
  stage.save("scene.toml", "object = [{ name = 'imp', kind = 'imp' }, { name = 'moth', kind = 'moth' }]");
  stage.save("imp.lua", "kind { name = 'imp' }");
  stage.save("moth.lua", "kind { name = 'moth' } function tick() if self.age == 2 then die() end end");
  World world(stage.load());
  const Ref moth = world.snapshot().get("moth");
  play(world, 2);
  stage.save("scene.toml", "");
  stage.save("imp.lua", "kind { name = 'imp' } function run() print(self.kind) end");
  stage.save("moth.lua", "kind { name = 'wasp' }");
  stage.save("ant.lua", "kind { name = 'ant' }");
  for (int reloads = 0; reloads < 2; ++reloads) world.reload(stage.load());
  CHECK(world.snapshot().kind(moth) == "moth");
  CHECK(play(world, 1) == Lines{"imp"});
}

TEST_CASE("a sequence that a reload starts over hears the mail of its first turn, though a handler forks") {
  ScriptStage stage;
  const std::string imp = R"(
    message("ping")
    kind { name = "imp", tags = { "ice" } }
    function on.ping() fork(function() end) end
    function run() receive { "ping" } print("heard") end )";
  stage.save("scene.toml", "object = [{ name = 'imp', kind = 'imp' }, { kind = 'frost' }]");
  stage.save("imp.lua", imp);
  stage.save("frost.lua", R"(
    kind { name = "frost" }
    function run() pause("ice") wait(2) resume("ice") send("imp", "ping") end)");
  World world(stage.load());
  play(world, 2);
  stage.save("imp.lua", imp + "local edited = true");
  world.reload(stage.load());
  CHECK(play(world, 3) == Lines{"heard"});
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

TEST_CASE("a reload starts over only the kinds whose code, modules or records have changed") {
  ScriptStage stage;
  stage.save("scene.toml",
             "object = [{ kind = 'plain' }, { kind = 'user' }, { kind = 'reader' }, { kind = 'sender' }]");
  const std::string counts =
      "local ticks = 0 function run() while true do ticks = ticks + 1 print(ticks) wait(1) end end\n";
  stage.save("plain.lua", "kind { name = 'plain' }" + counts);
  stage.save("user.lua", "kind { name = 'user' } require 'words'" + counts);
  stage.save("reader.lua", "kind { name = 'reader' } require('data').read('d.json')" + counts);
  stage.save("sender.lua", "kind { name = 'sender' } function tick() send('nobody', 'poke', { n = 1 }) end " + counts);
  stage.save("words.lua", "return 1");
  stage.save("d.json", "1");
  stage.save("records.lua", "message('poke', { n = 0 })");
  World world(stage.load(), {.threads = 2, .objects_per_actor = GENERATE(1U, 50U)});
  play(world, 1);
  const auto after_saving = [&](const std::string& file, const std::string& text) {
    stage.save(file, text);
    REQUIRE(stage.files.changed());
    world.reload(stage.load());
    return play(world, 1);
  };
  CHECK(after_saving("notes.txt", "") == Lines{"2", "2", "2", "2"});
  CHECK(after_saving("words.lua", "return 2") == Lines{"3", "1", "3", "3"});
  CHECK(after_saving("d.json", "2") == Lines{"4", "2", "1", "4"});
  CHECK(after_saving("a_first.lua", "message('other', { n = 0 })") == Lines{"5", "3", "2", "5"});
  CHECK(after_saving("records.lua", "message('poke', { m = '', n = 0 })") == Lines{"6", "4", "3", "1"});
  CHECK(after_saving("plain.lua", "kind { name = 'plain', vars = { x = 1 } }" + counts) == Lines{"1", "5", "4", "2"});
  stage.save("plain.lua.tmp", "");
  CHECK_FALSE(stage.files.changed());
}

TEST_CASE("a script that goes on through reloads keeps its modules, views, forks and questions, and reads fresh data") {
  ScriptStage stage;
  stage.save("scene.toml", "object = [{ kind = 'asker' }, { kind = 'slow', name = 'slow' }]");
  stage.save("state.lua", "return { count = 0 }");
  stage.save("slow.lua", "kind { name = 'slow' } function on.q(q) fork(function() wait(4) reply('q', q) end) end");
  stage.save("asker.lua", R"(
    message("q", { text = "" }) component("bag", { items = list(0), n = 0 })
    kind { name = "asker", has = { bag = {} }, vars = { turns = 0 } }
    function tick() self.turns, self.bag.n = self.turns + 1, self.bag.n + 1; require("state").count = require("state").count + 1 end
    function run()
      local items = self.bag.items
      local answer = ask("slow", "q", { text = "still here" })
      table.insert(items, 1)
      print(answer.text, self.turns, self.bag.n, require("state").count, #self.bag.items, require("data").read("d.json"))
    end)");
  stage.save("d.json", "0");
  World world(stage.load(), {.objects_per_actor = GENERATE(1U, 50U)});
  for (int round = 1; round <= 6; ++round) {
    CHECK(play(world, 1).empty());
    stage.save("d.json", std::to_string(round));
    stage.save("a.lua",
               fmt::format("kind {{ name = 'a', vars = {{ v{0} = 1 }} }} function tick() self.v{0} = 2 end", round));
    world.reload(stage.load());
  }
  CHECK(play(world, 1) == Lines{"still here\t7\t7\t7\t1\t6"});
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
