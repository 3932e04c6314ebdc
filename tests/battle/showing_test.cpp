#include <algorithm>

#include "battle/fight.hpp"

namespace troupe::battle {
namespace {

/// A world whose draws can be looked at.
struct Gallery {
  explicit Gallery(Scene loaded)
      : scene(std::move(loaded)), world(scene, {.threads = 1, .engine = Engine::threads, .drawing = true}) {}

  void run(Tick ticks) {
    while (ticks-- > 0) world.step();
  }
  std::vector<Figure> sprites(const std::string& name) {
    std::vector<Figure> found = world.output().render.figures;
    const auto sheet = scene.assets->sheet_index(name);
    std::erase_if(found, [&](const Figure& each) { return each.form != Figure::Form::sprite || each.sheet != sheet; });
    return found;
  }
  std::vector<std::string> bar_texts() {
    std::vector<std::string> texts;
    for (const Figure& figure : world.output().render.figures) {
      if (!figure.text.empty() && world.snapshot().kind(figure.owner) == "health_bar") texts.push_back(figure.text);
    }
    return texts;
  }

  Scene scene;
  World world;
};

}  // namespace

TEST_CASE("a single picture stands on its panel, unless its sheet has an origin") {
  const bool has_origin = GENERATE(false, true);
  const Scratch folder;
  folder.write("assets/cup.png", Files().bytes(TROUPE_SOURCE "/assets/battle/chips/tea.png"));
  folder.write("assets/cup.sheet.toml", has_origin ? "origin = [13, 13]" : "");
  Gallery gallery(battle_scene("", folder.path()));
  gallery.world.spawn("stage");
  gallery.world.spawn("enemy", {.has = {Look{.sprite = "cup", .animated = GENERATE(false, true)}}});
  gallery.run(10);
  const float feet = gallery.sprites("effects/shadow").at(0).at.y;
  CHECK(gallery.sprites("cup").at(0).at.y == (has_origin ? feet : feet - 13));
}

TEST_CASE("a boss's bar follows it through a crash, and then passes to the next boss") {
  const Scratch folder;
  folder.write("ogre.lua", R"(
    require("enemy_kit").boss { name = "ogre", title = "Ogre", has = { health = { hp = 777 } } }
    function on.shove() error("tripped") end)");
  Gallery gallery(battle_scene("[[object]]\nkind = 'rehearsal'\nenemies = ['ogre', 'prima']", folder.path()));
  gallery.run(45);
  gallery.world.input("menu", Command{"start", true});
  gallery.run(40);
  const auto ogre = [&] { return gallery.world.snapshot().tagged("boss").back(); };
  const Ref first = gallery.world.snapshot().tagged("boss").front();
  gallery.world.input(first, Shove{});
  gallery.run(5);
  REQUIRE(!gallery.world.snapshot().alive(first));
  CHECK(gallery.bar_texts() == Cards{"100", "777", "Ogre"});
  gallery.world.input(ogre(), Heal{-777});
  gallery.run(5);
  CHECK(gallery.bar_texts() == Cards{"100", "800", "The Prima"});
}

TEST_CASE("a status has a mark while it lasts, and a blind player sees no warnings") {
  Gallery gallery(plain_scene());
  gallery.world.spawn("stage");
  const Ref player = gallery.world.spawn("player");
  gallery.world.spawn("warning", {.has = {Place{2, 2}, Danger{.ticks = 100}}});
  gallery.world.input(player, Inflict{"blind", 20});
  gallery.run(10);
  CHECK(gallery.sprites("marks/blind").size() == 1);
  CHECK(gallery.sprites("stage/terrain").empty());
  gallery.run(20);
  CHECK(gallery.sprites("marks/blind").empty());
  CHECK(gallery.sprites("stage/terrain").size() == 1);
}

}  // namespace troupe::battle
