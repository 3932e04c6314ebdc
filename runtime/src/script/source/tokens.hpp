// Cuts Lua source into tokens. Plain values: any thread.
#pragma once

#include <string_view>
#include <vector>

namespace troupe::detail::script {

/// Leaves out spaces and comments. A numeral or an operator may come in several pieces. Steps are counted in these.
std::vector<std::string_view> pieces_of(std::string_view source);
/// The same, with each numeral and operator whole. The source must parse.
std::vector<std::string_view> tokens_of(std::string_view source);

/// A name, a keyword or a numeral.
bool is_word(std::string_view token);
bool is_numeral(std::string_view token);

}  // namespace troupe::detail::script
