// Shipped sprites and sounds are left out of recordings. All that a run can know of one is its name and an image's
// size, so a stand-in with those plays just the same, should a later release redraw or drop it. Any thread.
#pragma once

#include <filesystem>
#include <string>

#include "assets/media_files.hpp"

namespace troupe::detail {

bool is_shipped_art(const std::filesystem::path& path, const std::filesystem::path& data_folder);
/// 0 by 0 for a sound.
ImageSize size_of_art(const std::filesystem::path& path, std::string_view bytes);
/// The installed file if it still has that size, and otherwise a grey image or a silence.
std::string art_or_stand_in(const std::filesystem::path& path, ImageSize size);

}  // namespace troupe::detail
