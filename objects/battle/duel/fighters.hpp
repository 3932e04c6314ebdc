// The two duellists, and the shots, sparks and labels that they spawn. Each runs in its own turns.
#pragma once

#include <troupe/catalog.hpp>

namespace troupe::duel {

/// Declares "player" and "enemy", and the kinds that they need.
void declare_fighters(Catalog& catalog);

}  // namespace troupe::duel
