// Reads a map that Tiled has saved, as JSON or as TMX. Runs on the thread that loads the scene.
#pragma once

#include <optional>

#include <troupe/assets.hpp>

namespace troupe::detail {

/// Nothing if it is JSON of some other sort. Whatever it names must lie within `folder`. Throws Error for a bad file.
std::optional<Assets::Map> load_tiled_map(Files& files, std::string name, const std::filesystem::path& file,
                                          const std::filesystem::path& folder);

}  // namespace troupe::detail
