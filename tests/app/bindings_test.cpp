#include "input/bindings.hpp"

#include "support/catch.hpp"

#include "support/scratch.hpp"
#include "window/key_router.hpp"

namespace troupe::app {
namespace {

std::set<Control> keys(std::initializer_list<const char*> names) {
  std::set<Control> controls;
  for (const char* name : names) controls.insert(find_control(name).value());
  return controls;
}

struct UserBindings {
  Bindings load(const std::string& name, const std::filesystem::path& remapping = {}) const {
    Files files;
    return load_bindings(files, {TROUPE_SOURCE "/config/controls", folder.path(), remapping}, name, {"scene.toml", 3});
  }

  testing::Scratch folder;
};

}  // namespace

TEST_CASE("key names ignore case and spacing", "[input]") {
  CHECK(keys({"LeftShift", "leftshift", "LEFT_SHIFT", "left shift"}).size() == 1);
  CHECK(keys({"Pad1.A", "pad1.a"}).size() == 1);
  CHECK(keys({"A", "Pad1.A", "Pad2.A", "1", "Numpad1", "F1"}).size() == 6);
  CHECK_FALSE(find_control(""));
}

TEST_CASE("every shipped bindings file loads, and a scene that names none gets the arrows and Space", "[input]") {
  const UserBindings user;
  for (const auto& file : std::filesystem::directory_iterator(TROUPE_SOURCE "/config/controls")) {
    CHECK_FALSE(user.load(file.path().stem()).empty());
  }
  CHECK(user.load("").at("player").at("shoot") == keys({"Space", "Pad1.A"}));
}

TEST_CASE("a remapping changes what it lists, and takes its keys from the object's other commands", "[input]") {
  const UserBindings user;
  user.folder.write("duel.toml", "[player]\nshoot = 'at.w'\nleft = []");
  auto player = user.load("duel").at("player");
  CHECK(player.at("shoot") == keys({"At.W"}));
  CHECK(player.at("up") == keys({"Up", "Pad1.Up"}));
  CHECK(player.at("left").empty());
  CHECK(player.at("right") == keys({"Right", "At.D", "Pad1.Right"}));

  player = user.load("duel", user.folder.write("flag.toml", "player.shoot = 'X'")).at("player");
  CHECK(player.at("shoot") == keys({"X"}));
  CHECK(player.at("left").size() == 3);
}

TEST_CASE("a remapping of the default bindings may name the scene's own objects", "[input]") {
  const UserBindings user;
  CHECK(user.load("", user.folder.write("mine.toml", "ship.thrust = 'Up'")).at("ship").at("thrust") == keys({"Up"}));
}

TEST_CASE("the window's keys give way to the scene's", "[input]") {
  Files files;
  const Bindings scenes{{"player", {{"map", keys({"M"})}}}};
  KeyRouter router;
  router.adopt({.bindings = scenes,
                .window_keys = UserBindings().load("window"),
                .atlas = Atlas(files, std::make_shared<Assets>(), {})});
  const auto press = [&](const std::string& key) {
    return router.route(Stroke{*find_control("At." + key), find_control(key), true}, false);
  };
  const KeyRouter::Routed map = press("M");
  CHECK((map.scenes.size() == 1 && map.own.empty()));
  CHECK(press("Minus").own.at(0).command.name == "quieter");
}

TEST_CASE("a mistake in bindings names its file, line and nearest match", "[input]") {
  const auto [text, message] = GENERATE(table<std::string, std::string>({
      {"[player]\nshoot = 'Spcae'", "duel.toml:2: unknown key 'Spcae'; did you mean 'Space'?"},
      {"[player]\nshoot = [\n'Z',\n'shift']", "duel.toml:4: unknown key 'shift'; did you mean 'LeftShift'?"},
      {"[player]\nshoot = 'Pad1.Strat'", "did you mean 'Pad1.Start'?"},
      {"[player]\nshoot = 'the big red one'", "keys have names such as"},
      {"[player]\nshoot = 5", "duel.toml:2:"},
      {"[player]\nshot = 'Z'", "duel.toml:2: unknown command 'shot'; did you mean 'shoot'?"},
      {"\n[playr]", "duel.toml:2: unknown object 'playr'; did you mean 'player'?"},
      {"shoot = 'Z'", "duel.toml:1: a command goes under the name of its object"},
      {"[player]\nup = 'Z'\ndown = 'z'", "duel.toml:3: 'z' is already bound to 'up' of 'player'"},
  }));
  const UserBindings user;
  user.folder.write("duel.toml", text);
  CHECK_THROWS_WITH(user.load("duel"), Catch::Contains(message));
}

TEST_CASE("bindings that are not there are reported where they were named", "[input]") {
  CHECK_THROWS_WITH(UserBindings().load("dual"), Catch::Contains("scene.toml:3:") && Catch::Contains("duel"));
}

}  // namespace troupe::app
