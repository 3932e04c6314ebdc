// Each source file here declares its own kinds. Use on the loading thread.
#pragma once

#include <troupe/catalog.hpp>

#include "battle/content/readers.hpp"

namespace troupe::battle {

/// What the command line asked for.
struct Launch {
  bool autoplay = false;
  bool as_text = false;    ///< There is no window: print one battle as it goes.
  bool trial = false;      ///< `troupe check` wants to see as much of the enemies as it can.
  bool has_lobby = false;  ///< There is a window, to host and join in.
};

using Warn = std::function<void(Problem)>;

void declare_battle(Catalog& catalog, const SharedContent& content);
void declare_campaign(Catalog& catalog, const SharedContent& content, Launch launch, const Warn& warn);
void declare_librarian(Catalog& catalog, const SharedContent& content);
void declare_commentator(Catalog& catalog);

}  // namespace troupe::battle
