// Whether anybody plays a scene that was loaded for --autoplay.
#pragma once

#include <troupe/scene.hpp>

#include "console/options.hpp"

namespace troupe::app {

/// It is unknown if the scene lists a package of the program's own, which may make anything of `Setup::launch`.
enum class Bot : std::uint8_t { none, plays, unknown };

Bot bot_of(const Scene& scene, const Options& options);

}  // namespace troupe::app
