// The packages that ship with Troupe.
#pragma once

#include <troupe/scene.hpp>

namespace troupe {

std::map<std::string, Package> shipped_packages();

}  // namespace troupe
