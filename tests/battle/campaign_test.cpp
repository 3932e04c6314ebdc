#include "battle/content/cards.hpp"
#include "battle/fight.hpp"
#include "battle/saves/save_file.hpp"

namespace troupe::battle {
namespace {

/// The whole game, worked through its menus.
struct Playthrough : Theatre {
  explicit Playthrough(const std::filesystem::path& save = {}) {
    if (!save.empty()) {
      after_tick = SaveFile(save, std::make_shared<Content>(shipped_content()),
                            [this](const std::string& text) { reported += text; });
    }
    world.spawn("campaign", {.name = "campaign"});
    await_screen("title_screen");
  }

  void await_screen(const std::string& screen, const std::string& name = "menu") {
    run_until([&] { return alive(name) && get<Menu>(name).screen == screen; });
    run(screen == "results" ? 32 : 5);
  }
  void choose(const std::string& item) {
    const auto selected = [&] { return get<Menu>("menu").items.at(std::size_t(get<Menu>("menu").cursor)); };
    for (int moves = 0; selected() != item; ++moves) {
      REQUIRE(moves < 20);
      tap("menu", "down");
    }
    tap("menu", "confirm");
    run(4);
  }
  void begin_fight(const std::string& encounter = "drumroll") {
    choose(get<Menu>("menu").items.front());
    choose(encounter);
    await_screen("chooser");
    tap("menu", "start");
    run_until([&] { return phase() == "fighting"; });
  }
  void win() {
    for (const Ref enemy : world.snapshot().tagged("enemy")) world.input(enemy, Heal{-9999});
    await_screen("results");
  }
  std::string phase() const { return get<Bout>("battle").phase; }
  Progress progress() const { return get<Progress>("campaign"); }

  std::string reported;
};

}  // namespace

TEST_CASE_METHOD(Playthrough, "a full gauge opens chip selection, which holds the fight") {
  begin_fight();
  run(590);
  tap("battle", "chips");
  run(5);
  CHECK(phase() == "fighting");
  run(5);
  tap("battle", "chips");
  await_screen("chooser");
  const auto state = [&] {
    return std::tuple(hp("player"), count("shot"), count("warning"), get<Bout>("battle").ticks);
  };
  const auto frozen = state();
  run(600);
  CHECK((state() == frozen));

  const std::string card = get<Menu>("menu").items.at(1);
  for (const char* command : {"confirm", "back", "right", "confirm", "down", "confirm"}) tap("menu", command);
  run(30);
  REQUIRE(get<Deck>("player").loaded.size() == 1);
  CHECK(card.starts_with(get<Deck>("player").loaded.front()));
  CHECK(get<Bout>("battle").gauge < 30);
}

TEST_CASE("a folder takes copies up to the limit, or the starter's, and one over it may still trade") {
  Content content = shipped_content();
  const Cards folder{"sandbag B", "sandbag S", "cannon A", "cannon B", "tea *"};
  CHECK(has_room_for(content, folder, "sandbag A", "tea *"));
  content.most_copies = 2;
  CHECK_FALSE(has_room_for(content, folder, "sandbag A", "tea *"));
  CHECK(has_room_for(content, folder, "cannon A", "tea *"));
  content.most_copies = 1;
  CHECK(has_room_for(content, folder, "sandbag A", "sandbag B"));
  CHECK(has_room_for(content, folder, "mallet A", "sandbag B"));
}

TEST_CASE_METHOD(Playthrough, "chip selection can be paused, by the key or by looking away, and keeps its picks") {
  choose("Begin");
  choose("drumroll");
  await_screen("chooser");
  tap("menu", "confirm");
  tap("battle", "pause");
  run(5);
  CHECK(phase() == "choosing");
  tap("battle", "away");
  await_screen("pause_screen");
  tap("battle", "away");
  run(5);
  choose("Resume");
  await_screen("chooser");
  CHECK(get<Menu>("menu").picks == std::vector<Int>{0});
  tap("menu", "back");
  tap("battle", "pause");
  await_screen("pause_screen");
  choose("Resume");
  await_screen("chooser");
  tap("menu", "start");
  run_until([&] { return phase() == "fighting"; });
}

TEST_CASE_METHOD(Playthrough, "a reward is held before it is chosen, and an encore leaves the cursor where it was") {
  CHECK(world.output().render.music.name == "music/title");
  begin_fight();
  win();
  CHECK(world.output().render.music.name == "music/victory");
  const Cards offered = get<Menu>("menu").items;
  CHECK(progress().spares == Cards(4, offered.front()));
  choose(offered.back());
  CHECK(progress().spares == Cards(4, offered.back()));
  await_screen("programme");
  CHECK(get<Menu>("menu").cursor == 2);
  choose("drumroll");
  await_screen("chooser");
  tap("menu", "start");
  run_until([&] { return phase() == "fighting"; });
  win();
  choose(offered.front());
  await_screen("programme");
  CHECK(get<Menu>("menu").cursor == 1);
}

TEST_CASE_METHOD(Playthrough, "a versus counts each side's figures") {
  choose("Versus");
  await_screen("chooser", "right_menu");
  for (const char* menu : {"left_menu", "right_menu"}) tap(menu, "start");
  run_until([&] { return phase() == "fighting"; });
  tap("left_player", "fire");
  run(60);
  CHECK(std::pair(get<Bout>("battle").hits, get<Bout>("battle").right_hits) == std::pair<Int, Int>(0, 1));
}

TEST_CASE_METHOD(Playthrough, "pause holds the clock, and offers a way out") {
  begin_fight();
  tap("battle", "pause");
  const Tick clock = get<Bout>("battle").ticks;
  run(100);
  CHECK(get<Bout>("battle").ticks == clock);
  choose("Resume");
  CHECK(get<Bout>("battle").ticks > clock);
  tap("battle", "pause");
  await_screen("pause_screen");
  choose("Leave the stage");
  await_screen("results");
  choose("Back");
  await_screen("programme");
  CHECK(world.snapshot().tagged("battle").empty());
  CHECK(progress().cleared.empty());
}

TEST_CASE_METHOD(Playthrough, "the pause key also resumes, and Enter in the pause menu opens no chips") {
  begin_fight();
  run(600);
  tap("battle", "pause");
  await_screen("pause_screen");
  SECTION("P") { tap("battle", "pause"); }
  SECTION("Escape") {
    key("battle", "pause", true);
    tap("menu", "back");
  }
  SECTION("Enter") {
    key("battle", "chips", true);
    tap("menu", "confirm");
  }
  run(10);
  CHECK(phase() == "fighting");
  CHECK(!alive("menu"));
}

TEST_CASE_METHOD(Playthrough, "a win earns a rank, chips and the next battle, and the chips can go in the folder") {
  begin_fight();
  win();
  tap("menu", "back");
  run(40);
  choose("rumble B");
  await_screen("programme");
  CHECK(progress().rank_in("drumroll") == "S");
  CHECK(progress().spares == Cards(4, "rumble B"));
  CHECK(get<Menu>("menu").items == std::vector<std::string>{"Edit the folder", "drumroll", "spotlight"});

  choose("Edit the folder");
  const std::string first = progress().folder.front();
  for (const char* command : {"confirm", "confirm", "back"}) tap("menu", command);
  await_screen("programme");
  CHECK(progress().folder.front() == "rumble B");
  CHECK(progress().folder.size() == folder_size);
  CHECK(progress().spares == Cards{first, "rumble B", "rumble B", "rumble B"});
}

TEST_CASE_METHOD(Playthrough, "a defeat offers another try") {
  begin_fight();
  tell("player", Hit{999});
  await_screen("results");
  choose("Try again");
  await_screen("chooser");
  CHECK(hp("player") == 100);
  CHECK(count("drummer") == 3);
}

TEST_CASE_METHOD(Playthrough, "versus waits for both players' picks, and either can win") {
  choose("Versus");
  await_screen("chooser", "left_menu");
  tap("left_menu", "start");
  run(100);
  CHECK(phase() == "choosing");
  tap("right_menu", "start");
  run(40);
  tap("right_player", "fire");
  run(20);
  CHECK(hp("left_player") == hp("right_player") - 2);
  tell("left_player", Hit{999});
  await_screen("results");
  CHECK(get<Bout>("menu").winner == "right");
}

TEST_CASE("progress and settings come back in the next game") {
  const Scratch folder;
  Playthrough first(folder.path() / "save.toml");
  CHECK(std::filesystem::is_empty(folder.path()));
  first.choose("Shake: on");
  first.begin_fight();
  first.win();
  first.choose("crate *");

  const Playthrough second(folder.path() / "save.toml");
  CHECK(second.progress() == first.progress());
  CHECK(second.progress().spares.size() == 4);
  CHECK(!second.progress().shake);
  CHECK(second.get<Menu>("menu").items.front() == "Continue");
  CHECK((first.reported + second.reported).empty());
}

TEST_CASE("a damaged save is set aside and reported, at the start or later") {
  const std::string damage = GENERATE("", "version = 1\nfolder = [", "version = 1\nfolder = ['canon A']", "\xff\x01");
  const bool later = GENERATE(false, true);
  const Scratch folder;
  if (!later) folder.write("save.toml", damage);
  Playthrough game(folder.path() / "save.toml");
  if (later) folder.write("save.toml", damage);
  game.choose("Shake: on");
  CHECK_THAT(game.reported, Catch::Contains("save.toml") && Catch::Contains("has been kept as"));
  Int kept = 0;
  for (const auto& file : std::filesystem::directory_iterator(folder.path())) {
    kept += Files().bytes(file.path()) == damage ? 1 : 0;
  }
  CHECK(kept == 1);
  CHECK(!Playthrough(folder.path() / "save.toml").progress().shake);
}

TEST_CASE("a save's cards from an absent pack sit out, and are kept") {
  const Scratch folder;
  std::string cards;
  for (std::size_t card = 1; card < folder_size; ++card) cards += "'gone:comet A', ";
  folder.write("save.toml", "version = 1\nshake = true\nfolder = [" + cards +
                                "'tea *']\nspares = ['swatter B']\n[ranks]\n'gone:attic' = 'S'");
  Playthrough game(folder.path() / "save.toml");
  CHECK_THAT(game.reported, Catch::Contains("gone:comet, swatter") && !Catch::Contains("could not be read"));
  game.choose("Folder");
  game.tap("menu", "back");
  game.await_screen("title_screen");
  game.begin_fight();
  CHECK(game.get<Deck>("player").hand == Cards{"tea *"});
  game.win();
  game.choose("crate *");

  const Progress kept = Playthrough(folder.path() / "save.toml").progress();
  CHECK(std::ranges::count(kept.folder, "gone:comet A") == 29);
  CHECK(kept.spares.front() == "swatter B");
  CHECK(kept.cleared == Cards{"drumroll", "gone:attic"});
}

TEST_CASE("a later release's save is left alone") {
  const Scratch folder;
  folder.write("save.toml", "version = 2");
  Playthrough game(folder.path() / "save.toml");
  game.choose("Shake: on");
  CHECK_THAT(game.reported, Catch::Contains("later release"));
  CHECK(Files().bytes(folder.path() / "save.toml") == "version = 2");
}

TEST_CASE("only a windowed game that a person plays has a save") {
  const std::string toml = "[battle]\nsave = 'test'";
  CHECK(battle_scene(toml, ".", {{"saves", ""}}).after_tick.size() == 1);
  CHECK(battle_scene(toml, ".", {{"saves", ""}, {"autoplay", ""}}).after_tick.empty());
  CHECK(battle_scene(toml).after_tick.empty());
}

}  // namespace troupe::battle
