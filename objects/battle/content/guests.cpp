#include "battle/content/guests.hpp"

#include <algorithm>
#include <cctype>
#include <set>

#include "battle/content/cards.hpp"
#include "battle/content/reading.hpp"
#include "battle/content/scripted.hpp"

namespace troupe::battle {
std::string title_of(const KindSummary& kind) {
  std::string name = plain_name(kind);
  std::ranges::replace(name, '_', ' ');
  if (!name.empty()) name.front() = char(std::toupper(static_cast<unsigned char>(name.front())));
  return name;
}

void read_mod(Content& content, Files& files, const Setup::ModPart& mod) {
  content.packs.push_back(mod.name);
  const Source source{.pack = mod.name};
  mod.settings.allow_only({"content", "save"});
  if (const Node* listed = mod.settings.find("content")) {
    for (const Node& path : listed->items()) {
      read_content(content, read_document(files, mod.file(path), path.where()), source);
    }
  }
  for (const auto& path : mod.loose_files) {
    // Other TOML may be key bindings, or a script's data.
    const Node document = read_document(files, path);
    if (document.find("chip") != nullptr || document.find("encounter") != nullptr) {
      read_content(content, document, source);
    }
  }
}

void stage_guests(Content& content, const std::vector<KindSummary>& kinds) {
  std::set<std::string> staged;
  for (const Encounter& encounter : content.guest_encounters) staged.insert(encounter.source.pack);
  for (const KindSummary& kind : kinds) {
    if (kind.mod.empty() || staged.contains(kind.mod) || !kind.has_tag("enemy")) continue;
    Encounter encounter{.id = qualified(kind.mod, plain_name(kind)),
                        .title = title_of(kind),
                        .hint = "A guest from the mod " + kind.mod + ".",
                        .enemies = {{kind.name}},
                        .source = {kind.where, kind.mod}};
    if (const auto* look = kind.find<Look>()) encounter.poster = look->sprite;
    content.guest_encounters.push_back(std::move(encounter));
  }
}

void wrap_gifts(Content& content) {
  std::set<std::string_view> won;
  for (const Encounter& encounter : content.guest_encounters) {
    for (const std::string& card : encounter.rewards) won.insert(id_of(card));
  }
  for (const auto& [id, chip] : content.chips) {
    const bool of_a_mod = !chip.source.pack.empty() && chip.source.pack != shipped_pack;
    if (of_a_mod && chip.parts.empty() && !won.contains(id)) content.gifts.push_back(id);
  }
}

}  // namespace troupe::battle
