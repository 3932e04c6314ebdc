#include "battle/content/content.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "battle/content/cards.hpp"

namespace troupe::battle {
namespace {

/// Gives the first thing that `find` has under one of the names that `id` may stand for.
template <class Find>
auto search(const Content& content, std::string_view id, std::string_view own_pack, Find find) {
  auto* found = own_pack.empty() ? nullptr : find(qualified(own_pack, id));
  if (found == nullptr) found = find(id);
  for (const std::string& pack : content.packs) {
    if (found == nullptr) found = find(qualified(pack, id));
  }
  return found;
}

template <class T>
const T* search(const Content& content, std::string_view id, std::string_view own_pack,
                const Content::ByName<T>& table) {
  return search(content, id, own_pack, [&](std::string_view name) {
    const auto found = table.find(name);
    return found != table.end() ? &found->second : nullptr;
  });
}

/// As an author would write them.
template <class T>
std::vector<std::string> plain_ids(const Content::ByName<T>& table) {
  std::vector<std::string> ids;
  for (const auto& entry : table) ids.push_back(entry.first.substr(entry.first.find(':') + 1));
  return ids;
}

Chip make_blank() {
  Chip blank;
  blank.title = "Away";
  blank.text = "It sits out until its mod or pack is back.";
  blank.icon = "chips/away";
  return blank;
}

}  // namespace

std::string qualified(std::string_view pack, std::string_view name) {
  return pack.empty() ? std::string(name) : fmt::format("{}:{}", pack, name);
}

Problem defined_twice(std::string_view what, std::string_view id, const Location& kept, const Location& dropped) {
  return {kept,
          fmt::format("the {} '{}' is also defined at {}:{}; this one is used", what, id, dropped.file, dropped.line)};
}

const Chip* Content::find_chip(std::string_view card, std::string_view pack) const {
  const Chip* found = search(*this, id_of(card), pack, chips);
  if (found == nullptr || found->source.pack != shipped_pack || pack == shipped_pack) return found;
  // The tour's chips are newer than any mod's, and so give way.
  for (const std::string& other : packs) {
    const auto own = other == shipped_pack ? chips.end() : chips.find(qualified(other, id_of(card)));
    if (own != chips.end()) return &own->second;
  }
  return found;
}

const Encounter* Content::find_encounter(std::string_view id) const {
  return search(*this, id, "", [&](std::string_view name) -> const Encounter* {
    for (const auto* list : {&encounters, &guest_encounters}) {
      if (const auto found = std::ranges::find(*list, name, &Encounter::id); found != list->end()) return &*found;
    }
    return nullptr;
  });
}

const Chip& Content::known_chip(std::string_view card, std::string_view pack) const {
  if (const Chip* found = find_chip(card, pack)) return *found;
  throw Error(unknown("chip", id_of(card), plain_ids(chips)));
}

const StatusKind& Content::status(std::string_view name, std::string_view pack) const {
  if (const StatusKind* found = search(*this, name, pack, statuses)) return *found;
  throw Error(unknown("status", name, plain_ids(statuses)));
}

const Encounter& Content::encounter(std::string_view id) const {
  if (const Encounter* found = find_encounter(id)) return *found;
  std::vector<std::string> known;
  for (const auto* list : {&encounters, &guest_encounters}) {
    for (const Encounter& candidate : *list) known.push_back(candidate.id);
  }
  throw Error(unknown("encounter", id, known));
}

const Chip& Content::chip(std::string_view card) const {
  static const Chip blank = make_blank();
  if (const Chip* found = find_chip(card)) return *found;
  return revised ? blank : known_chip(card);
}

Cards Content::playable(Cards cards) const {
  if (revised) std::erase_if(cards, [&](const std::string& card) { return find_chip(card) == nullptr; });
  return cards;
}

Source Content::source_of(std::string_view kind) const {
  const auto found = kinds.find(kind);
  return found != kinds.end() ? found->second : Source{};
}

Stance Content::stance(std::string_view sprite, std::string_view kind) const {
  const auto source = kinds.find(kind);
  const Stance* found = search(*this, sprite, source != kinds.end() ? source->second.pack : "", stances);
  return found != nullptr ? *found : Stance{};
}

}  // namespace troupe::battle
