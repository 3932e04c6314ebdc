// Fills in drawn text such as "Press {key:player.fire}" or "{setting:music}", outside the world, so that no binding or
// setting ever enters it. Any thread.
#pragma once

#include <functional>

#include <troupe/render_list.hpp>

#include "input/bindings.hpp"
#include "settings/settings.hpp"

namespace troupe::app {

struct Prompts {
  /// A command that has no control shows as its name.
  std::string label_of(const std::string& object, const std::string& command) const;
  void fill(RenderList& list) const;
  static bool are_in(const RenderList& list);

  const Bindings& bindings;
  bool for_pad = false;
  /// What is printed on the key at a position. Without this, or where it gives "", as on a keyboard of the USA.
  std::function<std::string(int position)> printed_on;
  Settings settings;
};

}  // namespace troupe::app
