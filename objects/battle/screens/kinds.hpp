// Each source file here declares its own kinds. Use on the loading thread.
#pragma once

#include <troupe/catalog.hpp>

#include "battle/content/readers.hpp"

namespace troupe::battle {

void declare_hud(Catalog& catalog, const SharedContent& content);
void declare_chooser(Catalog& catalog, const SharedContent& content);
void declare_menus(Catalog& catalog);
void declare_programme(Catalog& catalog, const SharedContent& content);
void declare_folder_editor(Catalog& catalog, const SharedContent& content);
void declare_results(Catalog& catalog, const SharedContent& content);

}  // namespace troupe::battle
