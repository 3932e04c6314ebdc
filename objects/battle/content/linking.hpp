// Finishes the content once the scene's scripts and assets are loaded. Use on the loading thread.
#pragma once

#include <troupe/introspection.hpp>

#include "battle/content/content.hpp"

namespace troupe::battle {

using introspection::KindSummary;

/// Adds the chips and statuses that scripts declare, makes every name exact, and finds the mods their place in the
/// campaign. Throws Error for each name that stands for nothing.
void link(Content& content, const Catalog& catalog);

/// Of a kind that is listed among the enemies, if it would never stand on a panel.
Problem no_fighter(const std::string& kind, const Location& where);

}  // namespace troupe::battle
