#pragma once

#include <string_view>

namespace troupe::os {

/// As std::string_view::find, but in linear time at worst, whatever a script searches for.
std::size_t find_bytes(std::string_view text, std::string_view needle, std::size_t start);

}  // namespace troupe::os
