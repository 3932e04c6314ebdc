// The package "playground": bodies that draw themselves, and a hand to throw them with.
#pragma once

#include <troupe/scene.hpp>

namespace troupe::playground {

void package(Setup& setup);

}  // namespace troupe::playground
