// The package "battle": the game Understudy, and the kit that its enemies are made with. Use on the loading thread.
#pragma once

#include <troupe/scene.hpp>

namespace troupe::battle {

/// A scene's [battle] table may list `content` files of its own, and name the `save` that its campaign keeps.
void package(Setup& setup);

}  // namespace troupe::battle
