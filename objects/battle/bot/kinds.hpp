// Each source file here declares its own kinds. Use on the loading thread.
#pragma once

#include <troupe/catalog.hpp>

#include "battle/content/readers.hpp"

namespace troupe::battle {

void declare_fighting_bot(Catalog& catalog, const SharedContent& content);
void declare_menu_bot(Catalog& catalog, const SharedContent& content);

}  // namespace troupe::battle
