// The shipped playground, played with a mouse but no window.
#include <troupe/mouse.hpp>

#include "packages.hpp"
#include "physics/lab.hpp"
#include "playground/kinds.hpp"

namespace {

struct Playground {
  static Scene load() {
    const Library library{shipped_packages(), TROUPE_SOURCE};
    Files files;
    return load_scene(files, find_scene("playground", library), library);
  }

  Playground() { play(1); }

  void play(Tick ticks) {
    for (; ticks > 0; --ticks) {
      mouse.feed(world, *scene.assets);
      world.step();
    }
    REQUIRE(world.totals().crashes == 0);
  }
  void point(const char* action, Vec place, const char* button = "left") {
    const draw::Camera& camera = world.output().render.camera;
    mouse.add({action, (place - camera.offset) * camera.scale, button});
    play(1);
  }
  Vec at(const char* name) const { return world.snapshot().read<Position>(name).vec(); }
  const Body& body(const char* name) const { return world.snapshot().read<Body>(name); }
  /// Of the spinner's face, which is the last rectangle that it draws.
  std::uint32_t spinner_color() {
    std::uint32_t color = 0;
    for (const Figure& figure : world.output().render.figures) {
      if (figure.owner == world.snapshot().get("spinner") && figure.form == Figure::Form::rectangle)
        color = figure.color;
    }
    return color;
  }

  Scene scene = load();
  World world{scene, {.threads = 1, .engine = Engine::threads, .drawing = true}};
  Mouse mouse;
};

}  // namespace

TEST_CASE_METHOD(Playground, "the teardrop swings, and comes to rest with its spring stretched by mg/k") {
  const Vec anchor = world.snapshot().read<Spring>("teardrop").anchor.value;
  Number leftmost = at("teardrop").x;
  for (int tick = 0; tick < 60 * ticks_per_second; ++tick) {
    world.step();
    leftmost = std::min(leftmost, at("teardrop").x);
  }
  CHECK(leftmost < anchor.x - 0.2);
  const Snapshot now = world.snapshot();
  const Vec stretch = playground::point_of(now, now.get("teardrop"), now.read<Spring>("teardrop").at) - anchor;
  CHECK(stretch.x == near(0, 1e-4));
  CHECK(stretch.y == near(0.5 * g / 5.5, 1e-4));
  CHECK(body("teardrop").velocity.value.length() < 1e-4);
  CHECK(at("spinner") == Vec{1.35, 1});
}

TEST_CASE_METHOD(Playground, "the spinner lights up at a click and at a touch, and fades") {
  play(1200);
  const std::uint32_t unlit = spinner_color();
  point("press", at("spinner"));
  point("release", at("spinner"));
  CHECK(spinner_color() == 0x6dffb0);
  play(60);
  CHECK(spinner_color() == unlit);
  point("press", at("spinner") - Vec{0, 0.5}, "right");
  for (int tick = 0; tick < 60 && spinner_color() == unlit; ++tick) play(1);
  CHECK(spinner_color() == playground::amber);
}

TEST_CASE_METHOD(Playground, "a toy can be lifted and thrown, and tidying puts it back") {
  const Vec home = at("crate6");
  point("press", home);
  point("move", {1.8, 0.3});
  play(90);
  CHECK((at("crate6") - Vec{1.8, 0.3}).length() < 0.03);
  for (int tick = 1; tick <= 10; ++tick) point("move", {1.8 - 0.05 * tick, 0.3});
  point("release", {1.3, 0.3});
  play(3);
  CHECK(body("crate6").velocity.value.x < -2);
  world.input("hand", Command{"tidy", true});
  play(3);
  CHECK((at("crate6") - home).length() < 0.01);
}
