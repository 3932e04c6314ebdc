// The way in to all of the scripts' folders. Load on one thread.
#pragma once

#include <troupe/files.hpp>

#include "script/vm/scripts.hpp"

namespace troupe::detail {

class Problems;

/// A file or folder of Lua, and the line that asked for it.
struct ScriptSource : Provenance {
  std::filesystem::path path;
  Location named_at;
};

/// The folder of each mod, and under "" that of the scene.
using Homes = std::map<std::string, std::filesystem::path>;

/// Runs the top of each file, and declares what it declares. Test files count only when they are named one by one.
std::shared_ptr<const Scripts> load_scripts(Files& files, const std::vector<ScriptSource>& sources, const Homes& homes,
                                            Model model, const Limits& limits, Catalog& catalog, Problems& problems);

}  // namespace troupe::detail
