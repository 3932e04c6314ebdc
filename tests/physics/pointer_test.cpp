#include <numbers>

#include <fmt/format.h>
#include "support/catch.hpp"

#include <troupe/mouse.hpp>
#include <troupe/troupe.hpp>
#include <troupe/world.hpp>

using namespace troupe;

namespace {

/// Draws a disc if it has a radius, and prints its pointer mail. The command "pause" holds the tag "held".
struct Target {
  Number radius = 0;

  void tick(Self me) const {
    me.draw(draw::Camera{.offset = {1, 2}, .scale = 100});
    if (radius > 0) me.draw(draw::Circle{.radius = radius});
  }
  static void on(Self me, const Pointer& pointer) {
    me.print(fmt::format("{} {} {}", me.name(), pointer.action, pointer.button.empty() ? "-" : pointer.button));
  }
  static void on(Self me, const Command& command) { command.pressed ? me.pause("held") : me.resume("held"); }
};

/// A small disc on a big one, both at the view pixel (200, 200).
struct Desk {
  static Catalog catalog() {
    Catalog catalog;
    catalog.kind<Target>("target").has(Position{3, 4}).handles<Pointer, Command>();
    return catalog;
  }

  Desk() {
    world.spawn(Target{1}, {.name = "big"});
    world.spawn(Target{0.2}, {.name = "small", .tags = {"held"}});
    world.step();
  }
  std::string after(const std::vector<MouseEvent>& events) {
    for (const MouseEvent& event : events) mouse.add(event);
    mouse.feed(world, Assets());
    world.step();
    return world.output().printed;
  }

  World world{catalog(), {.threads = 1, .engine = Engine::threads, .drawing = true}};
  Mouse mouse;
};

bool covered(Figure figure, Vec view_pixel, const Assets& assets = {}) {
  figure.owner = Desk().world.snapshot().get("big");
  return bool(pick({.camera = {.scale = 2}, .figures = {figure}}, assets, view_pixel));
}

}  // namespace

TEST_CASE_METHOD(Desk, "pointer mail goes to the topmost object, through the camera") {
  CHECK(after({{"move", {0, 0}}}).empty());
  CHECK(after({{"move", {0, 0}}, {"move", {250, 200}}}) == "big enter -\nbig move -\n");
  CHECK(after({}).empty());
  CHECK(after({{"press", {210, 200}, "right"}}) == "big leave -\nsmall enter -\nsmall move -\nsmall press right\n");
  CHECK(after({{"release", {210, 200}, "right"}, {"leave"}}) == "small release right\nsmall leave -\n");
}

TEST_CASE_METHOD(Desk, "a drag stays with the object that was pressed") {
  after({{"press", {200, 200}, "left"}});
  CHECK(after({{"move", {0, 0}}}) == "small leave -\nsmall move -\n");
  CHECK(after({{"release", {250, 200}, "left"}}) ==
        "big enter -\nbig move -\nbig release left\nsmall move -\nsmall release left\n");
  CHECK(after({{"release", {250, 200}, "left"}, {"move", {260, 200}}}) == "big move -\n");
}

TEST_CASE_METHOD(Desk, "a listener hears everything once, and things can come to a mouse that lies still") {
  world.spawn(Target{}, {.name = "ear", .tags = {"pointer_listener"}});
  CHECK(after({{"press", {0, 0}, "left"}}) == "ear move -\near press left\n");
  world.spawn(Target{9}, {.name = "eye", .tags = {"pointer_listener"}});
  CHECK(after({}).empty());
  CHECK(after({}) == "ear enter -\neye enter -\n");
}

TEST_CASE_METHOD(Desk, "a paused object keeps only releases and leaves, and shields what is under it") {
  after({{"press", {200, 200}, "left"}});
  world.input("big", Command{"pause", true});
  after({});
  CHECK(
      after({{"release", {201, 200}, "left"}, {"press", {202, 200}, "left"}, {"release", {202, 200}, "left"}}).empty());
  world.input("small", Pointer{.action = "press"});
  world.input("big", Command{"pause", false});
  after({});
  CHECK(after({}) == "small leave -\nsmall release left\nsmall enter -\n");
}

TEST_CASE("each form of figure covers what it paints") {
  using Form = Figure::Form;
  const Figure slanted{
      .form = Form::rectangle, .at = {50, 50}, .size = {40, 2}, .angle = std::numbers::pi_v<float> / 4};
  CHECK(covered(slanted, {120, 120}));
  CHECK_FALSE(covered(slanted, {120, 80}));

  const Figure ring{.form = Form::circle, .size = {10, 10}, .stroke = 2};
  CHECK(covered(ring, {18, 0}));
  CHECK_FALSE(covered(ring, {14, 0}));
  CHECK_FALSE(covered({.form = Form::circle, .size = {10, 10}, .opacity = 0}, {0, 0}));
  CHECK_FALSE(covered({.form = Form::circle, .screen = true, .size = {10, 10}}, {18, 0}));

  const Figure line{.form = Form::line, .size = {10, 0}, .stroke = 2};
  CHECK(covered(line, {19, 1.9}));
  CHECK_FALSE(covered(line, {19, 2.1}));
  CHECK_FALSE(covered(line, {21, 0}));

  const Figure text{.form = Form::text, .align = Figure::Align::right, .size = {1, 1}, .text = "é\nlong"};
  CHECK(covered(text, {-5, 8}));
  CHECK_FALSE(covered(text, {-7, 8}));
  CHECK(covered(text, {-23, 10}));
  CHECK_FALSE(covered(text, {-5, 19}));

  const Assets assets{.sheets = {{.frame_width = 8, .frame_height = 4}}};
  CHECK(covered({.flip_x = true, .size = {3, 3}}, {-47, 23}, assets));
  CHECK_FALSE(covered({.size = {3, 3}}, {-47, 23}, assets));
}
