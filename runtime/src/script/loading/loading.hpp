// The way in to all of the scripts' folders. Load on one thread.
#pragma once

#include <troupe/files.hpp>

#include "script/vm/scripts.hpp"

namespace troupe::detail {

class Problems;

/// A file or folder of Lua, and the line that asked for it.
struct ScriptSource {
  std::filesystem::path path;
  Location named_at;
  bool own = false;  ///< The scene's, and not a package's.
};

/// Runs the top of each file, and declares what it declares. Test files count only when they are named one by one.
std::shared_ptr<const Scripts> load_scripts(Files& files, const std::vector<ScriptSource>& sources, Model model,
                                            const Limits& limits, Catalog& catalog, Problems& problems);

}  // namespace troupe::detail
