// What mods bring to the campaign. Use on the loading thread.
#pragma once

#include <troupe/scene.hpp>

#include "battle/content/linking.hpp"

namespace troupe::battle {

/// Reads the content files that the mod lists, or those that lie loose in it.
void read_mod(Content& content, Files& files, const Setup::ModPart& mod);
/// Gives each enemy an encounter of its own, if its mod has none at all.
void stage_guests(Content& content, const std::vector<KindSummary>& kinds);
/// Notes the mods' chips that a player could not otherwise come by. The cards of rewards must be exact by now.
void wrap_gifts(Content& content);

/// "giant_moth" is "Giant moth".
std::string title_of(const KindSummary& kind);

}  // namespace troupe::battle
