#include "pads/pads.hpp"

#include <SDL.h>

#include <fmt/core.h>
#include "support/catch.hpp"

namespace troupe::app {
namespace {

/// A device inside SDL. With a layout it is in SDL's table, as a real pad would be.
struct VirtualDevice {
  VirtualDevice(int buttons, const char* layout)
      : index(SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 2, buttons, 0)) {
    std::array<char, 33> guid{};
    SDL_JoystickGetGUIDString(SDL_JoystickGetDeviceGUID(index), guid.data(), guid.size());
    SDL_GameControllerAddMapping(fmt::format("{},pad,{}", guid.data(), layout).c_str());
    device = SDL_JoystickOpen(index);
  }

  int index;
  SDL_Joystick* device;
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
  const VirtualDevice first(12, "a:b1,leftshoulder:b6,start:b9,leftx:a0");
  pads.poll();
  const auto press = [&](const VirtualDevice& pad, int button) {
    SDL_JoystickSetVirtualButton(pad.device, button, SDL_PRESSED);
    return names_in(pads.poll());
  };
  CHECK(press(first, 9) == "Pad1.Start=Pad1.Button9 ");
  CHECK(press(first, 6) == "Pad1.L=Pad1.Button6 ");
  CHECK(press(first, 11) == "Pad1.Button11 ");
  SDL_JoystickSetVirtualAxis(first.device, 0, SDL_JOYSTICK_AXIS_MIN);
  CHECK(names_in(pads.poll()) == "Pad1.LeftX:-1 ");

  const VirtualDevice second(12, "a:b1,leftshoulder:b6,start:b9,leftx:a0");
  pads.poll();
  CHECK(press(second, 1) == "Pad2.A=Pad2.Button1 ");
  SDL_JoystickDetachVirtual(first.index);
  CHECK_THAT(names_in(pads.poll()), Catch::Contains("-1 "));
  CHECK(press(second, 9) == "Pad2.Start=Pad2.Button9 ");
}

}  // namespace troupe::app
