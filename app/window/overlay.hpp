// Lays notices out over the game, as figures like any others. It needs no display. Any thread.
#pragma once

#include <string>
#include <vector>

#include <troupe/render_list.hpp>

#include "playback/notices.hpp"

namespace troupe::app {

/// Panels from the top left down, wrapped and cut to fit `room`, which is in pixels of the font.
RenderList lay_out(const std::vector<Notice>& notices, Figure::Point room);

}  // namespace troupe::app
