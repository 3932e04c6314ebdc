// Reads the JSON that Aseprite exports beside a sheet. Runs on the thread that loads the scene.
#pragma once

#include <troupe/assets.hpp>

namespace troupe::detail {

/// The sheet is the whole image as one frame. It is left so by a file that is not Aseprite's, and by a bad one, for
/// which this throws Error.
void cut_as_aseprite_says(Sheet& sheet, Files& files, const std::filesystem::path& file);

}  // namespace troupe::detail
