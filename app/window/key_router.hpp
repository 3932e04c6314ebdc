// Decides whose each event is: the scene's, the window's own, or the answer to an offer of rebinding. It needs no
// display. The window's thread only.
#pragma once

#include <troupe/world.hpp>

#include "input/controller.hpp"
#include "input/rebound.hpp"
#include "playback/media.hpp"
#include "playback/notices.hpp"

namespace troupe::app {

class KeyRouter {
 public:
  struct Routed {
    std::vector<Input> scenes;
    std::vector<Input> own;
  };

  /// Returns the commands that went down or up because the bindings changed.
  std::vector<Input> adopt(const Media& media);
  /// With `inspector_has_keys`, only the function keys go anywhere.
  Routed route(const DeviceEvent& event, bool inspector_has_keys);
  /// The next key or button is then bound, unless it is Escape.
  void offer(const window_request::Rebind& rebinding);

  /// Those that prompts go by.
  const Bindings& shown() const { return shown_; }
  std::optional<Notice> notice() const;

 private:
  std::vector<Input> apply_bindings();

  Controller scenes_;
  Controller own_;
  Bindings loaded_;
  Bindings shown_;
  std::optional<Rebound> rebound_;
  std::optional<window_request::Rebind> offer_;
};

}  // namespace troupe::app
