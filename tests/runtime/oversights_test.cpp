// C++ kinds whose functions are not as Troupe expects them: each works, or its author is warned.
#include <troupe/scene.hpp>

#include "runtime/puppet.hpp"

namespace troupe::testing::oversights {
namespace {

struct Ping {
  Int n = 0;
  using record = Record<"oversights_ping", &Ping::n>;
};
struct Pong {
  using record = Record<"oversights_pong">;
};

template <class Kind, class... Messages>
std::vector<std::string> warnings_of() {
  Catalog catalog;
  catalog.kind<Kind>("imp", {}, {"imp.cpp", 7}).template handles<Messages...>();
  World world(catalog, {.threads = 1, .engine = Engine::threads});
  world.step();
  std::vector<std::string> first = world.output().warnings;
  world.step();
  CHECK(world.output().warnings.empty());
  return first;
}

void check_one(const std::vector<std::string>& warnings, const std::string& function) {
  REQUIRE(warnings.size() == 1);
  CHECK(warnings[0].starts_with("imp.cpp:7: Troupe never calls the " + function + " of the kind 'imp'"));
}

template <class Me>
struct Runner {
  Int laps = 0;
  Sequence run(Me me) {
    for (;;) {
      me.print(me.name() + std::to_string(++laps));
      co_await me.wait(1);
    }
  }
};

struct Shy {
  static void start(Self /*me*/) {}

 private:
  static void tick(Self /*me*/) {}
};

struct Overloaded {
  static void stop(Self /*me*/) {}
  static void stop() {}
};

struct Generic {
  static void start(auto /*me*/) {}
};

struct Heir : Shy {};

struct Listener final {
  static void on(Self /*me*/, const Ping& /*ping*/) {}
  static bool on(Self& /*me*/, Pong& /*pong*/, Ref /*from*/) { return true; }
};

struct Innocent {
  enum Phase { start, run, stop };
  static void tick(Self& /*me*/) {}
  static auto on(Self /*me*/, const auto& message) { return message.n > 0; }
  static void on(int /*times*/) {}
};

struct Switch {
  bool on = false;
};

}  // namespace

TEST_CASE("run may take its Self by reference") {
  Catalog catalog;
  catalog.kind<Runner<Self&>>("mutable");
  catalog.kind<Runner<const Self&>>("constant");
  World world(catalog);
  world.spawn("mutable", {.name = "a"});
  world.spawn("constant", {.name = "b"});
  for (int tick = 0; tick < 3; ++tick) world.step();
  CHECK(world.output().printed == "a3\nb3\n");
}

TEST_CASE("a hook that Troupe cannot call is warned of, once") {
  check_one(warnings_of<Shy>(), "'tick'");
  check_one(warnings_of<Heir>(), "'tick'");
  check_one(warnings_of<Overloaded>(), "'stop'");
  check_one(warnings_of<Generic>(), "'start'");
}

TEST_CASE("an on that handles<> leaves out is warned of") {
  check_one(warnings_of<Listener, Ping>(), "'on' for 'oversights_pong'");
  check_one(warnings_of<Listener, Pong>(), "'on' for 'oversights_ping'");
  CHECK(warnings_of<Listener>().size() == 2);
  CHECK(warnings_of<Listener, Ping, Pong>().empty());
}

TEST_CASE("what only shares a hook's name compiles, and gets no warning") {
  CHECK(warnings_of<Innocent, Ping>().empty());
  CHECK(warnings_of<Switch>().empty());
}

TEST_CASE("a scene holds the warnings of its C++ kinds, so its worlds do not repeat them") {
  const Library library{.packages = {{"shy", [](Setup& setup) {
                                        setup.catalog.kind<Shy>("imp", {}, {"imp.cpp", 7});
                                      }}}};
  Files files;
  const Scene scene = load_scene(files, parse_document("packages = ['shy']\nscripts = []", "scene.toml"), library);
  REQUIRE(scene.warnings.size() == 1);
  check_one({to_string(scene.warnings[0])}, "'tick'");
  World world(scene);
  world.step();
  CHECK(world.output().warnings.empty());
}

}  // namespace troupe::testing::oversights
