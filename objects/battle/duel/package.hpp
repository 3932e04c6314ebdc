// The package "duel": the smallest whole game, and the place to see the C++ API at work. Its objects run in turns.
#pragma once

#include <troupe/scene.hpp>

namespace troupe::duel {

void package(Setup& setup);

}  // namespace troupe::duel
