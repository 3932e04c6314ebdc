// Reads the game's data from TOML. Every mistake throws an Error at its line. Use on the loading thread.
#pragma once

#include <troupe/document.hpp>

#include "battle/content/content.hpp"

namespace troupe::battle {

/// Lays one file's [rules], [chip.ID], [encounter.ID] and [folders] over what is there. An id in use is replaced.
/// A mod's file, which has a `pack`, only adds. The names that it mentions are checked by `link`.
void read_content(Content& content, const Node& document, const Source& source = {});
/// A list of cards, each with a code. Their chips need not be known.
Cards read_cards(const Node& list);
/// The same, and exactly thirty.
Cards read_folder(const Node& list);

}  // namespace troupe::battle
