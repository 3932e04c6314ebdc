// Puts a question to the player from within a sequence, in its object's turn.
#pragma once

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

/// Waits for the open screen's answer.
inline Task<Chose> answer(Self me) {
  const auto received = co_await me.receive<Chose>();
  co_return received->message;
}

}  // namespace troupe::battle
