// Zip archives, in memory. Any thread.
#pragma once

#include <troupe/files.hpp>

namespace troupe::detail {

/// The files and folders of the archive, as if it were a folder at its own path. A folder that holds all else is passed
/// over. Throws Error, for the whole, if it is damaged or too large, or if any path leads outside it.
FileTree unzip(std::string_view bytes, const std::filesystem::path& archive);

}  // namespace troupe::detail
