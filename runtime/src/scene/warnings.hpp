// The mistakes in a scene's code that do not keep it from loading.
#pragma once

#include <troupe/scene.hpp>

namespace troupe::detail {

/// Adds to those of the scene's packages.
Scene with_warnings(Scene scene);

}  // namespace troupe::detail
