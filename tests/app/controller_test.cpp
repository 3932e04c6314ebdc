#include "input/controller.hpp"

#include "support/catch.hpp"

#include <troupe/random.hpp>

namespace troupe::app {
namespace {

using Key = sf::Keyboard;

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

sf::Event plain_event(sf::Event::EventType type) {
  sf::Event event{};
  event.type = type;
  return event;
}

sf::Event key_event(Key::Key code, bool down) {
  sf::Event event = plain_event(down ? sf::Event::KeyPressed : sf::Event::KeyReleased);
  event.key.code = code;
  return event;
}

sf::Event button_event(unsigned pad, unsigned button, bool down) {
  sf::Event event = plain_event(down ? sf::Event::JoystickButtonPressed : sf::Event::JoystickButtonReleased);
  event.joystickButton = {pad, button};
  return event;
}

sf::Event axis_event(sf::Joystick::Axis axis, float position) {
  sf::Event event = plain_event(sf::Event::JoystickMoved);
  event.joystickMove = {0, axis, position};
  return event;
}

std::string spelled(const std::vector<Input>& inputs) {
  std::string text;
  for (const Input& input : inputs)
    text += (input.command.pressed ? "+" : "-") + input.object + "." + input.command.name;
  return text;
}

}  // namespace

TEST_CASE("a key gives one press however often it repeats, and one release", "[input]") {
  Controller controller = two_player_controller();
  CHECK(spelled(controller.handle(key_event(Key::Space, true))) == "+one.shoot");
  CHECK(controller.handle(key_event(Key::Space, true)).empty());
  CHECK(spelled(controller.handle(key_event(Key::Space, false))) == "-one.shoot");
  CHECK(controller.handle(key_event(Key::Space, false)).empty());
  CHECK(controller.handle(key_event(Key::Q, true)).empty());
  CHECK(controller.handle(key_event(Key::Unknown, true)).empty());
}

TEST_CASE("a key can serve two objects, and a command stays down while any of its keys is", "[input]") {
  Controller controller = two_player_controller();
  CHECK(spelled(controller.handle(key_event(Key::Z, true))) == "+one.shoot+two.cheer");
  CHECK(controller.handle(key_event(Key::Space, true)).empty());
  CHECK(spelled(controller.handle(key_event(Key::Z, false))) == "-two.cheer");
  CHECK(spelled(controller.handle(key_event(Key::Space, false))) == "-one.shoot");
}

TEST_CASE("losing the focus releases everything, and pads are ignored until it returns", "[input]") {
  Controller controller = two_player_controller();
  controller.handle(key_event(Key::Space, true));
  controller.handle(axis_event(sf::Joystick::X, -100));
  CHECK(spelled(controller.handle(plain_event(sf::Event::LostFocus))) == "-one.left-one.shoot");
  CHECK(controller.handle(button_event(0, 0, true)).empty());
  CHECK(controller.handle(axis_event(sf::Joystick::X, 100)).empty());
  controller.handle(plain_event(sf::Event::GainedFocus));
  CHECK(controller.handle(key_event(Key::Space, false)).empty());
  CHECK(spelled(controller.handle(button_event(0, 0, true))) == "+one.shoot");
}

TEST_CASE("pads are told apart, and unplugging one releases only its own", "[input]") {
  Controller controller = two_player_controller();
  CHECK(spelled(controller.handle(button_event(0, 0, true))) == "+one.shoot");
  CHECK(spelled(controller.handle(button_event(1, 0, true))) == "+two.shoot");
  sf::Event unplugged = plain_event(sf::Event::JoystickDisconnected);
  unplugged.joystickConnect.joystickId = 1;
  CHECK(spelled(controller.handle(unplugged)) == "-two.shoot");
}

TEST_CASE("a stick has a dead zone and does not chatter, and the d-pad works alike", "[input]") {
  Controller controller = two_player_controller();
  CHECK(controller.handle(axis_event(sf::Joystick::X, 45)).empty());
  CHECK(spelled(controller.handle(axis_event(sf::Joystick::X, 60))) == "+one.right");
  CHECK(controller.handle(axis_event(sf::Joystick::X, 45)).empty());
  CHECK(spelled(controller.handle(axis_event(sf::Joystick::X, -90))) == "-one.right+one.left");
  CHECK(spelled(controller.handle(axis_event(sf::Joystick::X, -10))) == "-one.left");
  CHECK(spelled(controller.handle(axis_event(sf::Joystick::PovY, -100))) == "+one.up");
  CHECK(controller.handle(axis_event(sf::Joystick::Z, -100)).empty());
}

TEST_CASE("rebinding a held key releases its old command", "[input]") {
  Controller controller = two_player_controller();
  controller.handle(key_event(Key::Space, true));
  CHECK(spelled(controller.rebind({{"one", {{"jump", {named("Space")}}}}})) == "-one.shoot+one.jump");
}

TEST_CASE("presses and releases alternate whatever events come", "[input]") {
  Controller controller = two_player_controller();
  Random random(7);
  std::map<std::string, bool> down;
  int changes = 0;
  for (int round = 0; round < 2000; ++round) {
    const bool coin = random.between(0, 1) == 1;
    const std::array events{key_event(Key::Space, coin), key_event(Key::Z, coin), button_event(0, 0, coin),
                            axis_event(sf::Joystick::X, float(random.between(-100, 100))),
                            plain_event(coin ? sf::Event::LostFocus : sf::Event::GainedFocus)};
    for (const Input& input : controller.handle(events.at(random.between(0, 4)))) {
      REQUIRE(std::exchange(down[input.object + input.command.name], input.command.pressed) != input.command.pressed);
      ++changes;
    }
  }
  CHECK(changes > 500);
}

}  // namespace troupe::app
