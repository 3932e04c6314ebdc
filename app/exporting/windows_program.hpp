// Turns troupe.exe into a game's program, on any system and with no tool of Windows'.
#pragma once

#include "image/image.hpp"

namespace troupe::app {

/// The same program with that icon, and no console. Throws Error, placed at `file`, if it is not Troupe's.
std::string as_game_program(std::string program, const Image& icon, const Location& file);

}  // namespace troupe::app
