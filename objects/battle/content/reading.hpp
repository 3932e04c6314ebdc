// Reads the game's data from TOML. Every mistake throws an Error at its line. Use on the loading thread.
#pragma once

#include <troupe/catalog.hpp>
#include <troupe/document.hpp>

#include "battle/content/content.hpp"

namespace troupe::battle {

/// Lays one file's [rules], [chip.ID], [encounter.ID] and [folders] over what is there. An id in use is replaced.
void read_content(Content& content, const Node& document);
/// A list of cards, each with a known chip and a code.
Cards read_cards(const Content& content, const Node& list);
/// The same, and exactly thirty.
Cards read_folder(const Content& content, const Node& list);
/// Throws Error for each kind, sprite or sound that the data names and the finished catalog lacks.
void check_mentions(const Content& content, const Catalog& catalog);

}  // namespace troupe::battle
