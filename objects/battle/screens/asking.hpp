// Puts a question to the player from within a sequence, in its object's turn.
#pragma once

#include <optional>
#include <string>
#include <utility>

#include <troupe/self.hpp>

#include "battle/rules/screens.hpp"

namespace troupe::battle {

/// Opens the kind `menu.screen` under the name "menu", which takes the keys from whichever screen had them.
inline void open_screen(Self me, const Menu& menu, SpawnOptions options = {}) {
  options.name = "menu";
  options.replace = options.linked = true;
  options.has.emplace_back(menu);
  me.spawn(menu.screen, std::move(options));
}

/// What the stage after `me.then_receive<Chose>(forever, ...)` is given. With no timeout, it is never empty.
using Answer = std::optional<Received<Chose>>;

}  // namespace troupe::battle
