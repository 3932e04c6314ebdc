// Cuts Lua source into tokens. Plain values: any thread.
#pragma once

#include <string_view>
#include <vector>

namespace troupe::detail::script {

/// Leaves out spaces and comments. The source must parse. A numeral or an operator may come in several pieces.
std::vector<std::string_view> tokens_of(std::string_view source);

/// A name, a keyword or a numeral.
bool is_word(std::string_view token);

}  // namespace troupe::detail::script
