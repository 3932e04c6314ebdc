#include "pads/pads.hpp"

#include <SDL.h>

#include <algorithm>

namespace troupe::app {
namespace {

constexpr auto pad_buttons = std::to_array<std::pair<SDL_GameControllerButton, Control::Pad>>(
    {{SDL_CONTROLLER_BUTTON_A, Control::a},
     {SDL_CONTROLLER_BUTTON_B, Control::b},
     {SDL_CONTROLLER_BUTTON_X, Control::x},
     {SDL_CONTROLLER_BUTTON_Y, Control::y},
     {SDL_CONTROLLER_BUTTON_LEFTSHOULDER, Control::l},
     {SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, Control::r},
     {SDL_CONTROLLER_BUTTON_BACK, Control::back},
     {SDL_CONTROLLER_BUTTON_START, Control::start},
     {SDL_CONTROLLER_BUTTON_LEFTSTICK, Control::left_stick},
     {SDL_CONTROLLER_BUTTON_RIGHTSTICK, Control::right_stick},
     {SDL_CONTROLLER_BUTTON_DPAD_LEFT, Control::left},
     {SDL_CONTROLLER_BUTTON_DPAD_RIGHT, Control::right},
     {SDL_CONTROLLER_BUTTON_DPAD_UP, Control::up},
     {SDL_CONTROLLER_BUTTON_DPAD_DOWN, Control::down}});

SDL_GameController* as_pad(void* open) { return static_cast<SDL_GameController*>(open); }

/// As its driver numbers it. A d-pad is often no button to the driver.
std::optional<int> number_of(void* pad, SDL_GameControllerButton button) {
  const SDL_GameControllerButtonBind bind = SDL_GameControllerGetBindForButton(as_pad(pad), button);
  const bool has_one = bind.bindType == SDL_CONTROLLER_BINDTYPE_BUTTON && bind.value.button < Control::left;
  return has_one ? std::optional(bind.value.button) : std::nullopt;
}

std::optional<DeviceEvent> event_of(const SDL_Event& event, void* open, int pad) {
  if (event.type == SDL_CONTROLLERAXISMOTION) {
    return Tilt{{pad, Control::left_x + event.caxis.axis},
                std::max(float(event.caxis.value) / SDL_JOYSTICK_AXIS_MAX, -1.0F)};
  }
  const bool is_named = event.type == SDL_CONTROLLERBUTTONDOWN || event.type == SDL_CONTROLLERBUTTONUP;
  for (const auto& [button, code] : pad_buttons) {
    const std::optional<int> number = number_of(open, button);
    if (!is_named && number == event.jbutton.button) return std::nullopt;  // It comes by its name too.
    if (!is_named || button != event.cbutton.button) continue;
    return Stroke{
        {pad, code}, number ? std::optional(Control{pad, *number}) : std::nullopt, event.cbutton.state == SDL_PRESSED};
  }
  if (is_named || event.jbutton.button >= Control::left) return std::nullopt;
  return Stroke{{pad, event.jbutton.button}, {}, event.jbutton.state == SDL_PRESSED};
}

}  // namespace

Pads::Pads() {
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");  // SDL has no window to be in the foreground.
  SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");  // A is the lowest of the four on every pad.
  SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
}

Pads::~Pads() { SDL_Quit(); }

std::vector<DeviceEvent> Pads::poll() {
  std::vector<DeviceEvent> events;
  const auto number_for = [&](const void* pad) { return int(std::ranges::find(open_, pad) - open_.begin()); };
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    if (event.type == SDL_CONTROLLERDEVICEADDED) {
      const bool is_known =
          SDL_GameControllerFromInstanceID(SDL_JoystickGetDeviceInstanceID(event.cdevice.which)) != nullptr;
      if (const int free = number_for(nullptr); !is_known && free < Control::pad_count)
        open_.at(free) = SDL_GameControllerOpen(event.cdevice.which);
      continue;
    }
    constexpr std::array wanted{SDL_CONTROLLERDEVICEREMOVED, SDL_CONTROLLERAXISMOTION, SDL_CONTROLLERBUTTONDOWN,
                                SDL_CONTROLLERBUTTONUP,      SDL_JOYBUTTONDOWN,        SDL_JOYBUTTONUP};
    // All of those begin alike.
    void* open = std::ranges::count(wanted, SDL_EventType(event.type)) > 0
                     ? SDL_GameControllerFromInstanceID(event.cdevice.which)
                     : nullptr;
    const int pad = open != nullptr ? number_for(open) : Control::pad_count;
    if (pad == Control::pad_count) continue;
    if (event.type == SDL_CONTROLLERDEVICEREMOVED) {
      SDL_GameControllerClose(as_pad(std::exchange(open_.at(pad), nullptr)));
      events.emplace_back(Unplugged{pad});
    } else if (std::optional<DeviceEvent> known = event_of(event, open, pad)) {
      events.push_back(std::move(*known));
    }
  }
  return events;
}

}  // namespace troupe::app
