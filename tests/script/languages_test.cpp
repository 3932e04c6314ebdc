// C++ and Lua objects in one world.
#include "script/stage.hpp"

namespace troupe::testing {
namespace {

struct Plated {
  Int plates = 1;
  void on(Self me, const Note& hit) const { me.edit<Score>().n += hit.n - plates; }
};

struct Listener {
  static void on(Self me, const AnyRecord& song, Ref from) {
    say(me, std::get<std::string>(song.get("words")), std::get<Int>(me.world().find(from, "voice").get("pitch")));
    me.send(from, me.world().make("song").set("words", "encore"));
  }
};

struct Soloist {
  static void tick(Self me) {
    me.set(me.find("voice").set("pitch", std::get<Int>(me.var("pitch"))));
    me.set_var("pitch", 9);
  }
};

}  // namespace

TEST_CASE("each language uses the other's records and behaviours") {
  ScriptStage stage;
  stage.library.packages["native"] = [](Setup& setup) {
    setup.catalog.kind<Plated>("plated").has(Score{}).vars<&Plated::plates>().handles<Note>();
    setup.catalog.kind<Listener>("listener").handles("song");
    setup.catalog.kind<Soloist>("soloist").uses("singer").var("pitch", 5);
  };
  stage.save("scene.toml", R"(packages = ["native"]
    object = [{ name = "tank", kind = "tank" }, { name = "ear", kind = "listener" }, { name = "diva", kind = "soloist" }])");
  stage.save("tank.lua", R"(
    message("note", { n = 0 })
    kind { name = "tank", uses = { "plated" }, vars = { plates = 2 } }
    function on.note(hit) hit.n = hit.n * 10; self.plates = self.plates + 1 end
    function run() send("tank", "note", { n = 4 }); wait(1); print("score", self.score.n) end)");
  stage.save("singer.lua", R"(
    message("song", { words = "" })
    component("voice", { pitch = 0 })
    kind { name = "singer", has = { voice = {} }, vars = { pitch = 1 } }
    function start() send("ear", "song", { words = "la" }) end
    function on.song(song) print(song.words, self.pitch) end)");
  World world(stage.load());
  CHECK(play(world, 3) == Lines{"score\t37", "2 ear la 5", "encore\t9"});
}

TEST_CASE("a script's error unwinds the C++ calls that it passes through") {
  // `require` undoes its count of running files in a destructor, which Lua's C build would skip.
  ScriptStage stage;
  stage.save("scene.toml", "[[object]]\nkind = 'user'");
  stage.save("moody.lua", "assert(not sulk)");
  stage.save("user.lua", R"(kind { name = "user" }
    function start() sulk = true; local loaded = pcall(require, "moody"); print(loaded, self.age) end)");
  World world(stage.load());
  CHECK(play(world, 1) == Lines{"false\t1"});
}

}  // namespace troupe::testing
