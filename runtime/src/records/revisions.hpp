// The revisions of the model. A new one comes when the same input would play differently, and a replay is played by
// the one that it was recorded with. Each old rule is kept at a seam that asks Schema::model().
#pragma once

#include <troupe/value.hpp>

namespace troupe::detail {

struct Model {
  Int revision = 1;
};

inline constexpr Model newest_model{1};

}  // namespace troupe::detail
