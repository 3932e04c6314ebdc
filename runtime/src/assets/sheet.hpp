// Reads one sprite: the size of NAME.png, and how NAME.sheet.toml cuts it up. Runs on the thread that loads the scene.
#pragma once

#include <filesystem>
#include <string>

#include <troupe/assets.hpp>

namespace troupe::detail {

/// With an empty `description` the whole image is one frame. Throws Error for a bad file.
Sheet load_sheet(Files& files, std::string name, const std::filesystem::path& image,
                 const std::filesystem::path& description);

}  // namespace troupe::detail
