// All that an exported game needs besides its own files: the program under the game's name, its libraries, Troupe's
// data and the licences. All throw Error.
#pragma once

#include <troupe/files.hpp>
#include <troupe/tools/zip.hpp>

#include "image/image.hpp"

namespace troupe::app {

/// From the running program, and the libraries that it has loaded.
tools::Parcel linux_engine(const std::string& name, const std::filesystem::path& data_folder);

/// From Troupe for Windows, as a zip or a folder.
tools::Parcel windows_engine(const std::string& name, const Image& icon, const std::filesystem::path& package);

/// Unlike Files, it takes a file of any size.
std::string bytes_of(const std::filesystem::path& file);

}  // namespace troupe::app
