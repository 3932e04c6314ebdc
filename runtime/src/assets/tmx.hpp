// Tiled's XML, in the shape of its JSON.
#pragma once

#include "data/json.hpp"

namespace troupe::detail {

/// Of a map, a tileset or a template. Throws Error at the line that it cannot read.
nlohmann::json json_from_tmx(const std::string& text, const std::string& file);

}  // namespace troupe::detail
