// Random programs, taken back and forth in random order, against a straight run.
#include <troupe/physics/physics.hpp>
#include <troupe/tools/inspection.hpp>

#include "script/stage.hpp"
#include "support/effort.hpp"

namespace troupe::testing {
namespace {

constexpr int random_kinds = 4;

constexpr std::string_view random_kind_head = R"(
message("word", { n = 0, text = "", who = ref(), marks = list(0) })
component("purse", { coins = 0, notes = list("") })
local store, tally = require "store", require "tally"
local diary, letters, timer, helper = {}, {}
local counter = coroutine.wrap(function() for i = 1, math.huge do coroutine.yield(i) end end)
local function anyone()
  local all = world.tagged("player")
  return all[math.random(math.max(#all, 1))] or self.ref
end
local function word() return { n = math.random(99), text = ("w"):rep(math.random(300)), who = anyone(), marks = { 1, 2 } } end
)";

constexpr std::array random_actions{
    "self.mood = self.mood + counter() + tally()",
    "diary[#diary + 1] = { ('d'):rep(math.random(900)), anyone() }",
    "diary[math.random(40)] = nil; print(#diary)",
    "diary[{}] = function() return self.age end",
    "for key in pairs(diary) do print(type(key)) break end",
    "local view = self.purse; letters.view = view; view.coins = view.coins + 1",
    "if letters.view then print(letters.view.coins) end",
    "table.insert(self.purse.notes, 'n' .. world.tick); if #self.purse.notes > 5 then table.remove(self.purse.notes, "
    "1) end",
    "letters.seen = anyone().purse",
    "print(letters.seen and #letters.seen.notes, letters.kept and #letters.kept.text, letters.kept and "
    "letters.kept.who)",
    "if math.random(3) == 1 then send(anyone(), 'word', word()) end",
    "if math.random(3) == 1 then send('twin', 'word', word()) end",
    "if math.random(9) == 1 then broadcast('even', 'word', word()) end",
    "if math.random(3) == 1 then pcall(reply, 'word', word()) end",
    "if math.random(4) == 1 then timer = after(math.random(9), 'word', word()) end",
    "if timer then cancel(timer) end",
    "if helper then cancel(helper) end",
    "if #world.tagged('player') < 12 then spawn('k' .. math.random(0, 3), { linked = math.random(3) == 1 }) end",
    "if math.random(6) == 1 then spawn('chime', { name = 'twin', replace = true }) end",
    "if math.random(12) == 1 then kill(anyone()) end",
    "if math.random(25) == 1 then error('slipped') end",
    "if math.random(25) == 1 then die() end",
    "watch(anyone())",
    "if math.random(8) == 1 then pause('even') end",
    "resume('even')",
    "store.set('best', { store.get('best', { 0 })[1] + 1, self.name }); print(store.get('best', {})[2])",
    "draw.text { text = self.name .. self.mood, at = vec(self.mood % 9, 0) }",
    "self.position.x = math.random() * 2; self.position.y = 0",
    "print(#world.near(1, 1, 1))",
};

constexpr std::array random_waits{
    "wait(math.random(4))",
    "print(ask(anyone(), 'word', word(), 5) and 'answered' or 'unanswered')",
    "letters.kept = receive('word', 3); wait(1)",
    "print(select(3, receive { 'word', 'down', timeout = 4 })); wait(1)",
    "print(wait_until(function() return self.age % 7 == 0 end, 4)); wait(1)",
    "helper = fork(function(n) wait(n) return n * 2 end, math.random(5)); print(join(helper)); wait(1)",
    "print(pcall(function() local n = math.random(9); wait(2); error({ n }) end))",
    "print(coroutine.wrap(function() wait(2) coroutine.yield(self.age) end)())",
};

std::string random_kind(int number, Random& random) {
  const auto any = [&](const auto& choices) {
    return fmt::format("do {} end\n", choices.at(std::size_t(random.between(0, std::ssize(choices) - 1))));
  };
  const auto actions = [&] { return any(random_actions) + any(random_actions) + any(random_actions); };
  std::string text = fmt::format(
      "{}kind {{ name = 'k{}', tags = {{ 'player', '{}' }}, vars = {{ mood = 0 }}, has = {{ purse = {{}}, position = "
      "{{ x = {} / 9 }}, body = {{}}, circle_shape = {{ radius = 0.2 }}, weight = {{}} }} }}\n",
      random_kind_head, number, number % 2 == 0 ? "even" : "odd", number);
  for (const char* hook : {"start", "tick", "stop", "on.word", "on.down", "on.contact_began"}) {
    if (random.between(0, 3) > 0) text += fmt::format("function {}()\n{}end\n", hook, actions());
  }
  text += "local function busy() while true do\n";
  for (int step = 0; step < 4; ++step) text += actions() + any(random_waits);
  return text + "end end\nfunction run() fork(busy) busy() end\nfunction on.command() switch(busy) end\n";
}

struct Chime {
  std::vector<Int> struck;

  Self::Next run(Self me) {
    struck.push_back(me.random().between(0, 9));
    say(me, "has struck", struck.size(), struck.front());
    me.broadcast("odd", me.world().make("word"));
    return me.then(struck.back() + 1, &Chime::run);
  }
};

Scene random_scene(ScriptStage& stage, Random& random) {
  stage.library.packages = {{"physics", physics::package()},
                            {"chime", [](Setup& setup) { setup.catalog.kind<Chime>("chime"); }}};
  std::string scene = "packages = ['physics', 'chime']\nstore = 'random'\n";
  scene += "physics = { collider = [{ plane_shape = { at = [0, 1] } }] }\n";
  for (int kind = 0; kind < random_kinds; ++kind) {
    stage.save(fmt::format("k{}.lua", kind), random_kind(kind, random));
    scene += fmt::format("[[object]]\nkind = 'k{0}'\nname = 'first {0}'\n[[object]]\nkind = 'k{0}'\n", kind);
  }
  stage.save("tally.lua", "local n = 0\nreturn function() n = n + 1 return n end");
  stage.save("scene.toml", scene);
  return stage.load();
}

Lines all_of_a_tick(World& world) {
  if (world.totals().ticks % 17 == 16) world.input("first 1", Command{"again", true});
  Lines lines = play(world, 1);
  for (const Figure& figure : world.output().render.figures) lines.push_back(figure.text);
  lines.push_back(std::to_string(tools::deep_digest(world)));
  return lines;
}

}  // namespace

TEST_CASE("random programs go on from random checkpoints as a straight run does") {
  constexpr Tick length = 80;
  const auto seed = GENERATE(range(std::uint64_t{1}, std::uint64_t{1 + 40 / effort_divisor}));
  CAPTURE(seed);
  Random random(seed);
  ScriptStage stage;
  const Scene scene = random_scene(stage, random);

  World straight(scene, {.seed = seed, .threads = 1, .drawing = true});
  std::vector<Lines> expected(length);
  for (Lines& lines : expected) {
    lines = all_of_a_tick(straight);
    for (const Crash& crash : straight.output().crashes) REQUIRE(crash.problem.message == "slipped");
  }

  World world(scene, {.seed = seed, .threads = 2, .objects_per_actor = 1U << (seed % 6), .drawing = true});
  std::vector<World::Checkpoint> kept{world.checkpoint()};
  const auto any_kept = [&] { return kept.begin() + random.between(0, std::ssize(kept) - 1); };
  for (int step = 0; step < std::max(300 / effort_divisor, 60); ++step) {
    const Tick tick = world.totals().ticks;
    if (tick == length || random.between(0, 14) == 0) {
      world.restore(random.between(0, 1) == 0 ? kept.back() : *any_kept());
      continue;
    }
    CAPTURE(tick);
    REQUIRE(all_of_a_tick(world) == expected[std::size_t(tick)]);
    if (random.between(0, 3) == 0) kept.push_back(world.checkpoint());
    if (kept.size() > 12) kept.erase(any_kept());
  }
}

TEST_CASE("heaps that are copied on many threads go back to before they grew large, and to after") {
  ScriptStage stage;
  stage.save("scene.toml", "object = [{ name = 'miser', kind = 'miser', count = 100 }]");
  stage.save("miser.lua", R"(
kind { name = "miser" }
local hoard = {}
function tick()
  hoard[self.age % 8 + 1] = tostring(math.random(9)):rep(100000)
  if self.name == "miser1" then print(#hoard, hoard[2]:sub(1, 1)) end
end)");
  World world(stage.load(), {.threads = 2, .objects_per_actor = 10});
  play(world, 2);
  const World::Checkpoint small = world.checkpoint();
  const Lines growing = play(world, 8);
  const World::Checkpoint large = world.checkpoint();
  const Lines grown = play(world, 2);
  REQUIRE(world.totals().crashes == 0);
  REQUIRE(large.bytes() > 80'000'000);
  world.restore(small);
  CHECK(play(world, 8) == growing);
  world.restore(large);
  CHECK(play(world, 2) == grown);
}

TEST_CASE("a checkpoint brings back the code that it had, on either side of a reload") {
  ScriptStage stage;
  const auto write = [&](const char* word, const char* fields) {
    stage.save("imp.lua", fmt::format("component('hat', {{ {} }})\nkind {{ name = 'imp', has = {{ hat = {{}} }} }}\n"
                                      "function run() for i = 1, 99 do self.hat.size = self.hat.size + 1; "
                                      "print('{}', i, self.hat.size) wait(1) end end",
                                      fields, word));
  };
  stage.save("scene.toml", "object = [{ kind = 'imp' }]");
  write("old", "size = 0");
  World world(stage.load(), {.threads = 2});
  play(world, 2);
  const World::Checkpoint before = world.checkpoint();
  write("new", "plume = '', size = 0");
  REQUIRE(stage.files.changed());
  world.reload(stage.load());
  play(world, 3);
  const World::Checkpoint after = world.checkpoint();
  for (int round = 0; round < 2; ++round) {
    world.restore(before);
    CHECK(play(world, 1) == Lines{"old\t3\t3"});
    world.restore(after);
    CHECK(play(world, 1) == Lines{"new\t4\t6"});
  }
}

}  // namespace troupe::testing
