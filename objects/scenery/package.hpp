// The package "scenery": pictures and captions that a scene can place with no code. Its objects run in turns.
#pragma once

#include <troupe/scene.hpp>

namespace troupe::scenery {

void package(Setup& setup);

}  // namespace troupe::scenery
