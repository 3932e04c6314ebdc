// The keys that a player has chosen inside a game. They are kept apart from any remapping that was written by hand, and
// laid over it. It needs no display. Use it from one thread.
#pragma once

#include <functional>

#include "input/bindings.hpp"
#include "input/device_event.hpp"

namespace troupe::app {

class Rebound {
 public:
  /// With an empty path nothing is kept. Trouble with the file never stops a game, and is reported.
  Rebound(std::filesystem::path file, std::function<void(const std::string&)> report);

  /// It passes over commands that the bindings lack.
  Bindings laid_over(Bindings bindings) const;
  /// The control takes the place of the command's others of its sort, key or pad. Whichever of the object's commands
  /// had it gets those instead, so that none is left with nothing.
  void bind(const Bindings& present, const std::string& object, const std::string& command, const Stroke& stroke);

 private:
  void save() const;

  std::filesystem::path file_;
  std::function<void(const std::string&)> report_;
  Bindings chosen_;
};

}  // namespace troupe::app
