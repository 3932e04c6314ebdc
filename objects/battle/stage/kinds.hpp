// Each source file here declares its own kinds. Use on the loading thread.
#pragma once

#include <troupe/catalog.hpp>

#include "battle/content/content.hpp"

namespace troupe::battle {

void declare_stage(Catalog& catalog, const Content& content);
void declare_panel(Catalog& catalog, const Rules& rules);
void declare_old_prompter(Catalog& catalog, const Rules& rules);
void declare_effects(Catalog& catalog);

}  // namespace troupe::battle
