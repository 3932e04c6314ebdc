// Each source file here declares its own kinds. Use on the loading thread.
#pragma once

#include <troupe/catalog.hpp>

#include "battle/content/readers.hpp"

namespace troupe::battle {

void declare_walker(Catalog& catalog);
void declare_mortal(Catalog& catalog, const Rules& rules);
void declare_afflicted(Catalog& catalog, const SharedContent& content);
void declare_directed(Catalog& catalog);
void declare_puppet(Catalog& catalog, const SharedContent& content);
void declare_player(Catalog& catalog, const Rules& rules);
void declare_chip_user(Catalog& catalog, const SharedContent& content);
void declare_rocker(Catalog& catalog);

}  // namespace troupe::battle
