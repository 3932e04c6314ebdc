// Runs jobs as CAF actors. This folder is the only one that includes CAF.
#pragma once

#include "jobs/executor.hpp"

namespace troupe::detail {

std::unique_ptr<Executor> make_actor_executor(std::size_t threads);

}  // namespace troupe::detail
