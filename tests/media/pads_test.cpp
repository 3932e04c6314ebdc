#include "pads/pads.hpp"

#include <SDL.h>

#include <fmt/format.h>
#include "support/catch.hpp"

namespace troupe::app {
namespace {

/// A pad inside SDL. Its driver numbers the buttons otherwise than an Xbox pad's does, and it has one that SDL has no
/// name for.
struct VirtualDevice {
  int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 2, 22, 0);
  SDL_Joystick* device = SDL_JoystickOpen(index);
};

std::string names_in(const std::vector<DeviceEvent>& events) {
  std::string names;
  for (const DeviceEvent& event : events) {
    if (const auto* stroke = std::get_if<Stroke>(&event); stroke != nullptr && stroke->down) {
      names += name_of(stroke->usual) + (stroke->exact ? '=' + name_of(*stroke->exact) : "") + ' ';
    }
    if (const auto* tilt = std::get_if<Tilt>(&event)) names += fmt::format("{}:{} ", name_of(tilt->axis), tilt->value);
    if (const auto* unplugged = std::get_if<Unplugged>(&event)) names += fmt::format("-{} ", unplugged->pad + 1);
  }
  return names;
}

}  // namespace

TEST_CASE("a pad's buttons go by SDL's table, whenever it is plugged in") {
  SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x0000/0x0000");  // Real pads are no part of this.
  Pads pads;
  CHECK(pads.poll().empty());
  REQUIRE(SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_UNKNOWN, 2, 3, 0) >= 0);  // No pad, as some mice are.
  const VirtualDevice first;
  pads.poll();
  const auto press = [&](const VirtualDevice& pad, int button) {
    SDL_JoystickSetVirtualButton(pad.device, button, SDL_PRESSED);
    return names_in(pads.poll());
  };
  CHECK(press(first, 6) == "Pad1.Start=Pad1.Button6 ");
  CHECK(press(first, 9) == "Pad1.L=Pad1.Button9 ");
  CHECK(press(first, 21) == "Pad1.Button21 ");
  SDL_JoystickSetVirtualAxis(first.device, 0, SDL_JOYSTICK_AXIS_MIN);
  CHECK_THAT(names_in(pads.poll()), Catch::EndsWith("Pad1.LeftX:-1 "));

  const VirtualDevice second;
  pads.poll();
  CHECK(press(second, 0) == "Pad2.A=Pad2.Button0 ");
  SDL_JoystickDetachVirtual(first.index);
  CHECK_THAT(names_in(pads.poll()), Catch::Contains("-1 "));
  CHECK(press(second, 6) == "Pad2.Start=Pad2.Button6 ");
}

}  // namespace troupe::app
