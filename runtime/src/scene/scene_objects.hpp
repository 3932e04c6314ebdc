// The [[object]] tables of a scene.
#pragma once

#include <troupe/document.hpp>

#include "store/blueprint.hpp"

namespace troupe::detail {

/// Throws Error with every problem that it finds. `crowd` is as in Library.
SceneObjects read_objects(const std::vector<Node>& tables, const std::shared_ptr<const Schema>& schema,
                          const Limits& limits, std::optional<Int> crowd);

}  // namespace troupe::detail
