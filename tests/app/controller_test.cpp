#include "input/controller.hpp"

#include "support/catch.hpp"

#include <troupe/random.hpp>

#include "input/prompts.hpp"
#include "input/rebound.hpp"
#include "input/signals.hpp"
#include "support/scratch.hpp"

namespace troupe::app {
namespace {

Control named(std::string_view name) { return find_control(name).value(); }

Controller two_player_controller() {
  Controller controller;
  controller.rebind({{"one",
                      {{"shoot", {named("Space"), named("Z"), named("Pad1.A")}},
                       {"left", {named("Pad1.Left")}},
                       {"right", {named("Pad1.Right")}},
                       {"up", {named("Pad1.Up")}}}},
                     {"two", {{"shoot", {named("Pad2.A")}}, {"cheer", {named("Z")}}}}});
  return controller;
}

/// On a keyboard of the USA, unless it is given another position.
Stroke key_event(const std::string& symbol, bool down, const std::string& position = "") {
  const Control unnamed{Control::position, 200 + named(symbol).code};
  return {find_control("At." + (position.empty() ? symbol : position)).value_or(unnamed), named(symbol), down};
}

Stroke button_event(int pad, bool down) { return {{pad, Control::a}, Control{pad, 2}, down}; }
Tilt axis_event(Control::Pad axis, float percent) { return {{0, axis}, percent / 100}; }

std::string spelled(const std::vector<Input>& inputs) {
  std::string text;
  for (const Input& input : inputs)
    text += (input.command.pressed ? "+" : "-") + input.object + "." + input.command.name;
  return text;
}

}  // namespace

TEST_CASE("a key gives one press however often it repeats, and one release", "[input]") {
  Controller controller = two_player_controller();
  CHECK(spelled(controller.handle(key_event("Space", true))) == "+one.shoot");
  CHECK(controller.handle(key_event("Space", true)).empty());
  CHECK(spelled(controller.handle(key_event("Space", false))) == "-one.shoot");
  CHECK(controller.handle(key_event("Space", false)).empty());
  CHECK(controller.handle(key_event("Q", true)).empty());
}

TEST_CASE("a key can serve two objects, and a command stays down while any of its keys is", "[input]") {
  Controller controller = two_player_controller();
  CHECK(spelled(controller.handle(key_event("Z", true))) == "+one.shoot+two.cheer");
  CHECK(controller.handle(key_event("Space", true)).empty());
  CHECK(spelled(controller.handle(key_event("Z", false))) == "-two.cheer");
  CHECK(spelled(controller.handle(key_event("Space", false))) == "-one.shoot");
}

TEST_CASE("losing the focus releases everything, and pads are ignored until it returns", "[input]") {
  Controller controller = two_player_controller();
  controller.handle(key_event("Space", true));
  controller.handle(axis_event(Control::left_x, -100));
  CHECK(spelled(controller.handle(Focus{false})) == "-one.left-one.shoot");
  CHECK(controller.handle(button_event(0, true)).empty());
  CHECK(controller.handle(axis_event(Control::left_x, 100)).empty());
  controller.handle(Focus{true});
  CHECK(controller.handle(key_event("Space", false)).empty());
  CHECK(spelled(controller.handle(button_event(0, true))) == "+one.shoot");
}

TEST_CASE("pads are told apart, and unplugging one releases only its own", "[input]") {
  Controller controller = two_player_controller();
  CHECK(spelled(controller.handle(button_event(0, true))) == "+one.shoot");
  CHECK(spelled(controller.handle(button_event(1, true))) == "+two.shoot");
  CHECK(spelled(controller.handle(Unplugged{1})) == "-two.shoot");
}

TEST_CASE("a stick has a dead zone and does not chatter", "[input]") {
  Controller controller = two_player_controller();
  CHECK(controller.handle(axis_event(Control::left_x, 45)).empty());
  CHECK(spelled(controller.handle(axis_event(Control::left_x, 60))) == "+one.right");
  CHECK(controller.handle(axis_event(Control::left_x, 45)).empty());
  CHECK(spelled(controller.handle(axis_event(Control::left_x, -90))) == "-one.right+one.left");
  CHECK(spelled(controller.handle(axis_event(Control::left_x, -10))) == "-one.left");
  CHECK(spelled(controller.handle(axis_event(Control::left_y, -100))) == "+one.up");
  CHECK(controller.handle(axis_event(Control::right_x, -100)).empty());
}

TEST_CASE("rebinding a held key releases its old command", "[input]") {
  Controller controller = two_player_controller();
  controller.handle(key_event("Space", true));
  CHECK(spelled(controller.rebind({{"one", {{"jump", {named("Space")}}}}})) == "-one.shoot+one.jump");
}

TEST_CASE("a key counts by its position, but for an object that binds its symbol", "[input]") {
  Controller controller;
  controller.rebind({{"one",
                      {{"up", {named("At.W")}},
                       {"fire", {named("Z")}},
                       {"dodge", {named("Pad1.Button2")}},
                       {"jump", {named("Pad1.A")}}}},
                     {"two", {{"up", {named("At.W")}}, {"jump", {named("Pad1.A")}}}}});
  CHECK(spelled(controller.handle(key_event("Z", true, "W"))) == "+one.fire+two.up");
  CHECK(spelled(controller.handle(Stroke{named("At.W")})) == "-one.fire-two.up");
  CHECK(spelled(controller.handle(Stroke{named("At.W"), {}, true})) == "+one.up+two.up");
  CHECK(spelled(controller.handle(button_event(0, true))) == "+one.dodge+two.jump");
}

TEST_CASE("axes, text and the loss of focus go to whoever binds them", "[input]") {
  Controller controller;
  controller.rebind(
      {{"one", {{"steer", {named("Pad1.RightX")}}, {"name", {named("Text")}}, {"pause", {named("FocusLost")}}}}});
  const auto only = [&](const DeviceEvent& event) { return controller.handle(event).at(0).command.name; };
  CHECK(controller.handle(axis_event(Control::right_x, 10)).empty());
  CHECK(only(axis_event(Control::right_x, -100)) == axis_signal("steer", -100).name);
  CHECK(only(axis_event(Control::right_x, 57.5)) == axis_signal("steer", 50).name);
  CHECK(only(Letters{"é"}) == text_signal("é").name);
  CHECK(only(Unplugged{0}) == axis_signal("steer", 0).name);
  CHECK(spelled(controller.handle(Focus{false})) == "+one.pause");
  CHECK(spelled(controller.handle(Focus{true})) == "-one.pause");
}

TEST_CASE("a prompt shows what is printed on the key, or the pad's button", "[input]") {
  const Bindings bindings{
      {"one", {{"up", {named("At.W"), named("Pad1.Up")}}, {"fire", {named("At.Z"), named("Space")}}}}};
  const auto filled = [](const Prompts& prompts) {
    RenderList list{
        .figures = {{.form = Figure::Form::text, .text = "{key:one.up} {key:one.fire} {key:one.fly} {key:"}}};
    prompts.fill(list);
    return list.figures[0].text;
  };
  CHECK(filled({bindings}) == "W Space fly {key:");
  CHECK(filled({bindings, false, [](int) { return "Ц"; }}) == "Ц Space fly {key:");
  CHECK(filled({bindings, true}) == "↑ Space fly {key:");
}

TEST_CASE("rebinding to another command's key swaps the two, leaves pads alone, and is kept", "[input]") {
  const testing::Scratch folder;
  const auto open = [&] {
    return Rebound(folder.path() / "keys.toml", [](const std::string& trouble) { FAIL(trouble); });
  };
  const Bindings bindings{{"one", {{"up", {named("At.W"), named("Pad1.Up")}}, {"fire", {named("Space")}}}}};
  open().bind(bindings, "one", "up", key_event("Space", true));
  CHECK(open().laid_over(bindings) ==
        Bindings{{"one", {{"up", {named("Space"), named("Pad1.Up")}}, {"fire", {named("At.W")}}}}});
}

TEST_CASE("presses and releases alternate whatever events come", "[input]") {
  Controller controller = two_player_controller();
  Random random(7);
  std::map<std::string, bool> down;
  int changes = 0;
  for (int round = 0; round < 2000; ++round) {
    const bool coin = random.between(0, 1) == 1;
    const std::array<DeviceEvent, 5> events{key_event("Space", coin), key_event("Z", coin), button_event(0, coin),
                                            axis_event(Control::left_x, float(random.between(-100, 100))), Focus{coin}};
    for (const Input& input : controller.handle(events.at(random.between(0, 4)))) {
      REQUIRE(std::exchange(down[input.object + input.command.name], input.command.pressed) != input.command.pressed);
      ++changes;
    }
  }
  CHECK(changes > 500);
}

}  // namespace troupe::app
