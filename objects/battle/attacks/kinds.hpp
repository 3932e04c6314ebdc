// Each source file here declares its own kinds. Use on the loading thread.
#pragma once

#include <troupe/catalog.hpp>

#include "battle/content/content.hpp"

namespace troupe::battle {

void declare_attacks(Catalog& catalog, const SharedContent& content);
void declare_tricks(Catalog& catalog);

}  // namespace troupe::battle
