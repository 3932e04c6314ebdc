#include "support/catch.hpp"

#include <troupe/scene.hpp>
#include <troupe/stopwatch.hpp>
#include <troupe/tools/inspection.hpp>
#include <troupe/tools/tracer.hpp>
#include <troupe/troupe.hpp>

#include "support/scratch.hpp"

namespace troupe::tools {
namespace {

constexpr const char* queen_script = R"(message("buzz", { pitch = 1, who = ref() })
kind { name = "queen", tags = { "Royal" }, has = { position = { x = 3 } }, vars = { mood = "calm" } }
function start()
  spawn("drone", { name = "drone", position = { y = 8 } })
  every(10, "buzz", { pitch = 2 })
  send("nobody", "buzz")
end
function on.command(key) if key.name == "trip" then error("tripped") else pause("Royal") end end
function run()
  wait(1)
  send("drone", "buzz", { who = self.ref })
  receive("down", 30)
end
)";

constexpr const char* drone_script = R"(kind { name = "drone", has = { position = {} } }
function start() if self.parent then watch(self.parent) end end
function on.buzz(_, from) send(from, "buzz", { pitch = 5 }) end
)";

World hive() {
  const testing::Scratch folder;
  folder.write("queen.lua", queen_script);
  folder.write("drone.lua", drone_script);
  Files files;
  return World(load_scene(files, folder.write("scene.toml", "[[object]]\nname = 'queen'\nkind = 'queen'\n"), {}));
}

void play_ticks(World& world, int ticks) {
  world.run([&] { return --ticks > 0; });
}

Details details(Inspection& inspection, Int birth) {
  return inspection.answer({.selected = birth}).selected.value_or(Details());
}

std::vector<std::string> lines_of(const std::vector<Passed>& mail) {
  std::vector<std::string> lines(mail.size());
  std::ranges::transform(mail, lines.begin(), [](const Passed& letter) {
    return std::to_string(letter.tick) + " " + letter.from.name + " > " + letter.to.name + " " + letter.text;
  });
  return lines;
}

struct Sleeper {
  static constexpr int line_of_wait = __LINE__ + 1;
  static Sequence run(Self me) { co_await me.wait(9); }
};

using Lines = std::vector<std::string>;

}  // namespace

TEST_CASE("an object's data, timers, relatives and sequence can be read", "[inspection]") {
  World world = hive();
  Inspection inspection(world);
  play_ticks(world, 4);
  const Details queen = details(inspection, 1);
  CHECK(queen.tags == Lines{"Royal"});
  CHECK(queen.components.at(0).fields.at(0) == std::pair<std::string, std::string>("x", "3"));
  CHECK(queen.vars.fields.at(0).second == "\"calm\"");
  CHECK(queen.timers == Lines{"in 7 ticks, then every 10: buzz { pitch = 2 }"});
  CHECK(queen.children.first.at(0).name == "drone");
  CHECK(queen.watchers.first.at(0).name == "drone");
  CHECK(queen.sequences.at(0).place.where.line == 12);
  CHECK(queen.sequences.at(0).until == "waits for 'down', or goes on in 28 ticks");
  CHECK(details(inspection, 2).parent.first.at(0).birth == 1);
  CHECK(inspection.answer({.picked = world.snapshot().get("drone")}).selected.value_or(Details()).birth == 2);

  world.input("queen", Command{"pause"});
  play_ticks(world, 20);
  CHECK(details(inspection, 1).age == 5);
  CHECK(details(inspection, 1).timers == Lines{"in 6 ticks, then every 10: buzz { pitch = 2 }"});
}

TEST_CASE("a C++ sequence has a line too", "[inspection]") {
  Catalog catalog;
  catalog.kind<Sleeper>("sleeper");
  World world(catalog);
  world.spawn("sleeper");
  world.step();
  Inspection inspection(world);
  CHECK(details(inspection, 1).sequences.at(0).place.where == Location{__FILE__, Sleeper::line_of_wait});
}

TEST_CASE("mail, arrows, dead letters, crashes and costs are kept", "[inspection]") {
  World world = hive();
  Inspection inspection(world);
  inspection.answer({.costs = true});
  play_ticks(world, 3);
  const Answer answer = inspection.answer({.selected = 1, .arrows = true, .costs = true});
  CHECK(lines_of(answer.mail) == Lines{"3 drone > queen buzz { pitch = 5 }", "2 queen > drone buzz { who = queen }",
                                       "1 queen > nobody (nobody) buzz",
                                       R"(1 (the world) > queen undelivered { to = "nobody", type = "buzz" })"});
  CHECK(lines_of(answer.dead_letters) == Lines{"1 queen > nobody buzz"});
  CHECK(lines_of(answer.arrows) == Lines{"3 drone > queen buzz"});
  CHECK(answer.arrows.at(0).from.at == Vec{0, 8});
  CHECK(answer.costs.size() == 2);

  world.input("queen", Command{"trip"});
  world.step();
  const Answer later = inspection.answer({.selected = 1});
  CHECK_FALSE(later.selected);
  CHECK(lines_of(later.mail).at(0) == R"(4 (the world) > queen command { name = "trip" })");
  CHECK(later.crashes.at(0).problem.message == "tripped");
  CHECK(lines_of(later.dead_letters).at(0) == "4 drone > queen buzz");
}

TEST_CASE("the list gives only the rows asked for, and follows births and deaths", "[inspection]") {
  World world = hive();
  Inspection inspection(world);
  for (int bee = 1; bee <= 1000; ++bee) world.spawn("drone", {.name = "Bee" + std::to_string(bee)});
  const auto names = [&](const std::string& search, Int first_row) {
    Lines found;
    for (const Listed& row : inspection.answer({search, first_row, 2}).rows) found.push_back(row.name);
    return found;
  };
  CHECK(names("", 500) == Lines{"Bee500", "Bee501"});
  CHECK(names("bee99", 10) == Lines{"Bee999"});
  CHECK(names("DRON", 999) == Lines{"Bee1000"});
  world.step();
  CHECK(names("DRON", 999) == Lines{"Bee1000", "drone"});
  CHECK(inspection.answer({"royal", 0, 9}).rows.at(0).birth == 1);
  world.input("queen", Command{"trip"});
  world.step();
  CHECK(inspection.answer({"royal", 0, 9}).rows.at(0).birth == 1003);
  CHECK(names("wasp", 0).empty());
}

TEST_CASE("looking never changes the run", "[inspection]") {
  World unseen = hive();
  World seen = hive();
  Inspection inspection(seen);
  const Tracer tracer(seen);
  const Stopwatch stopwatch(seen, true);
  for (Int tick = 1; tick <= 60; ++tick) {
    for (World* world : {&unseen, &seen}) {
      if (tick % 20 == 0) world->input("queen", Command{"trip"});
      world->step();
    }
    inspection.answer({"e", 0, 9, tick % 5, {}, "", true, true});
    REQUIRE(seen.hash() == unseen.hash());
    REQUIRE(seen.totals().messages == unseen.totals().messages);
  }
  CHECK(stopwatch.all_ticks().at(1).name == "turns");
}

}  // namespace troupe::tools
