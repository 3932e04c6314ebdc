// A scene's [[seat]] tables.
#pragma once

#include <troupe/scene.hpp>

namespace troupe::detail {

std::vector<Scene::Seat> read_seats(const Node& list);

}  // namespace troupe::detail
