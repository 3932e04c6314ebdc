#include "battle/content/scripted.hpp"

#include "battle/content/cards.hpp"

namespace troupe::battle {
namespace {

std::string pack_of(const KindSummary& kind) {
  return kind.name.starts_with(qualified(shipped_pack, "")) ? std::string(shipped_pack) : kind.mod;
}

void mention_names(Content& content, const Chip& chip) {
  const auto mention = [&](Mention::Of what, const std::string& name, const char* animation = "") {
    if (!name.empty()) content.mentions.push_back({what, name, chip.source, animation});
  };
  mention(Mention::Of::sprite, chip.icon);
  mention(Mention::Of::sprite, chip.attack.sprite, "play");
  mention(Mention::Of::sprite, chip.attack.thrown, "play");
  mention(Mention::Of::sound, chip.attack.sound);
  mention(Mention::Of::status, chip.attack.status);
  for (const std::string& part : chip.parts) mention(Mention::Of::chip, part);
}

void add_chip(Content& content, const Chip& chip) {
  if (chip.id != id_of(chip.id)) throw Error("a chip's name is one word, with no spaces", chip.source.where);
  mention_names(content, chip);
  const auto [entry, added] = content.chips.try_emplace(chip.id, chip);
  Chip& holder = entry->second;
  if (added || holder.effect == chip.effect) return;  // A content file may dress a script's chip anew.
  if (holder.source.shipped) {
    holder = chip;
  } else {
    content.warnings.push_back(defined_twice("chip", chip.id, holder.source.where, chip.source.where));
  }
}

}  // namespace

std::string plain_name(const KindSummary& kind) {
  const std::string prefix = qualified(pack_of(kind), "");
  return kind.name.starts_with(prefix) ? kind.name.substr(prefix.size()) : kind.name;
}

void add_kind(Content& content, const KindSummary& kind) {
  const Source source = content.kinds[kind.name] = {kind.where, pack_of(kind)};
  const std::string id = qualified(source.pack, plain_name(kind));
  if (const auto* card = kind.find<Card>()) {
    const auto* attack = kind.find<Attack>();
    add_chip(content, {*card, id, source, kind.name, attack != nullptr ? *attack : Attack{}});
  }
  if (const auto* rules = kind.find<StatusRules>()) {
    content.statuses[id] = {*rules, id, kind.name};
    content.mentions.push_back({Mention::Of::sprite, rules->mark, source});
  }
}

}  // namespace troupe::battle
