// Cuts Lua source into tokens. Plain values: any thread.
#pragma once

#include <string_view>
#include <vector>

namespace troupe::detail::script {

/// Leaves out spaces and comments. The source must parse. A numeral or an operator may come in several pieces.
std::vector<std::string_view> tokens_of(std::string_view source);

}  // namespace troupe::detail::script
