// What a world gives out. The commit writes it, and whoever runs the world reads it between ticks.
#pragma once

#include "commit/particles.hpp"
#include "turn/logs.hpp"

namespace troupe::detail {

struct Output {
  TickOutput last_tick;
  std::set<std::string> warnings_given;
  std::vector<std::string> warnings_owed;  ///< With no Scene to hold a catalog's, the first tick gives them out.
  // The last draws of paused objects, which are shown again until they resume.
  Log<Drawn> frozen_draws;
  Log<Framed> frozen_cameras;
  draw::Camera camera;  ///< As in the last render list, which its reader may have swapped away.
  audio::Track music;   ///< Likewise.
  ParticleCloud particles;
};

}  // namespace troupe::detail
