// Moves bodies and shapes from the tables into the space, and back.
#pragma once

#include "physics/space.hpp"
#include "physics/warnings.hpp"

namespace troupe::physics {

/// Fills the space's rigids and parts.
void read_space(Space& space, Tables& tables, const Settings& settings, Warnings& warnings);
void write_space(const Space& space, Tables& tables, Warnings& warnings);

}  // namespace troupe::physics
