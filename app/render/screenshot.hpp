// --screenshot: one tick as a PNG, drawn in software so that it works with no display. Any thread.
#pragma once

#include <filesystem>

#include <troupe/render_list.hpp>
#include <troupe/scene.hpp>

#include "render/atlas.hpp"

namespace troupe::app {

/// What a new window would show.
Image picture_of(const RenderList& list, const Atlas& atlas, const WindowSettings& window);

/// For before the run. Throws Error if the file could not be written, or is one of the scene's own images.
void check_screenshot_file(const std::filesystem::path& file, const Assets& assets);

/// Throws Error if it cannot.
void save_png(const Image& image, const std::filesystem::path& file);

}  // namespace troupe::app
