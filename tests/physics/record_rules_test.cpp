// What physics needs of records and systems in general.
#include "support/catch.hpp"

#include <troupe/scene.hpp>
#include <troupe/troupe.hpp>
#include <troupe/world.hpp>

using namespace troupe;

namespace {

struct Litres {
  using stored_as = Number;
  Number value = 1;
};

struct Tank {
  Litres level;
  using record = Record<"tank", &Tank::level>;

  void check() const {
    if (level.value < 0) throw Error("a tank cannot be emptier than empty", {});
  }
};

struct Drinker {
  static void tick(Self me) { me.edit<Tank>().level.value -= 1; }
};

struct Bystander {};

}  // namespace

TEST_CASE("a record's own check guards kinds, scenes, spawns and turns") {
  const auto package = [](Setup& setup) { setup.catalog.kind<Drinker>("drinker").has(Tank{}); };
  const auto load = [&](const std::string& level) {
    Files files;
    const std::string text = "packages = ['bar']\nscripts = []\n[[object]]\nkind = 'drinker'\ntank.level = " + level;
    return load_scene(files, parse_document(text, "bar.toml"), {.packages = {{"bar", package}}});
  };
  CHECK_THROWS_WITH(load("-1"), Catch::StartsWith("bar.toml:5: a tank cannot be emptier"));

  World world(load("1.5"));
  CHECK_THROWS_WITH(world.spawn("drinker", {.has = {Tank{{-1}}}}), Catch::Contains("emptier"));
  world.step();
  CHECK(world.totals().crashes == 0);
  world.step();
  CHECK(world.output().crashes.at(0).problem.message == "a tank cannot be emptier than empty");

  Catalog catalog;
  catalog.kind<Drinker>("drinker").has(Tank{{-1}});
  CHECK_THROWS_WITH(World(catalog), Catch::Contains("emptier"));
}

TEST_CASE("a system can add components, and queries keep their order") {
  Catalog catalog;
  catalog.kind<Bystander>("bystander");
  catalog.system("fill", [](Tables& tables) {
    for (const char* name : {"second", "first", "second"}) tables.set(tables.get(name), Tank{{2}});
  });
  World world(catalog);
  const std::vector both{world.spawn("bystander", {.name = "first"}), world.spawn("bystander", {.name = "second"})};
  world.step();
  CHECK(world.snapshot().with<Tank>() == both);
  CHECK(world.snapshot().read<Tank>("first").level.value == 2);
}
