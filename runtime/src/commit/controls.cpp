// Watches, pauses, and what scripts save.
#include <troupe/builtins.hpp>

#include "commit/phases.hpp"

namespace troupe::detail {
namespace {

/// Returns false if the watcher was there already.
bool add_watcher(Store& store, Slot watched, Ref watcher) {
  Links& links = store.open_links(watched);
  // Watchers that have gone are swept out now and then, or a long-lived object would collect them for ever.
  if (links.watchers.size() > 2 * links.watchers_after_sweep) {
    std::erase_if(links.watchers, [&](Ref earlier) { return store.population.find(earlier) == no_slot; });
    links.watchers_after_sweep = links.watchers.size();
  }
  return links.watchers.insert(watcher).second;
}

void watch(Store& store, Slot by, const Destination& target, std::vector<Notice>& notices) {
  const Population& population = store.population;
  if (!population.alive(by)) return;
  const Ref watcher = population.ref(by);
  const Slot slot = target.by_name ? population.find(target.name) : population.recall(target.ref);
  if (slot == no_slot) return notices.push_back({watcher, NoticeRank::down, Down{target.name, target.ref, "missing"}});

  // Only an object that goes in this very commit still has a fate.
  const Fate fate = store.lifecycles[slot].fate;
  if (population.alive(slot) || fate != Fate::missing) {
    if (!add_watcher(store, slot, watcher) || population.alive(slot)) return;
  }
  notices.push_back({watcher, NoticeRank::down, down_of(store, slot)});
}

}  // namespace

Down down_of(const Store& store, Slot slot) {
  const Population& population = store.population;
  const Fate fate = store.lifecycles[slot].fate;
  const Slot heir =
      fate != Fate::missing && store.schema().model().has_conversations() ? population.heir_of(slot) : no_slot;
  return {population.name(slot), population.ref(slot), describe(fate), heir == no_slot ? Ref() : population.ref(heir)};
}

void tell_watchers(const Store& store, Changes& changes) {
  for (const Slot slot : changes.departed_with_ties) {
    const Links* links = store.links.find(slot);
    if (links == nullptr || links->watchers.empty()) continue;
    const Down notice = down_of(store, slot);
    for (const Ref watcher : links->watchers) changes.notices.push_back({watcher, NoticeRank::down, notice});
  }
}

void settle_controls(Store& store, const Scratch& scratch, Changes& changes) {
  std::set<std::string_view> touched_tags;
  for (const auto* entry : scratch.gather<Control>()) {
    const auto& [verb, by, target] = entry->what;
    if (verb == Control::Verb::watch) {
      watch(store, by, target, changes.notices);
    } else if (verb == Control::Verb::quit) {
      store.ended = true;
    } else {
      store.tags.set_paused(target.name, verb == Control::Verb::pause);
      touched_tags.insert(target.name);
    }
  }
  for (const std::string_view tag : touched_tags) {
    const Roster* members = store.tags.members(tag);
    if (members != nullptr) store.population.each(*members, [&](Slot slot) { store.apply_pauses(slot); });
  }
  if (!store.tags.any_paused()) return;
  for (const Slot slot : changes.newborn) {
    if (store.population.alive(slot)) store.apply_pauses(slot);
  }
}

void settle_saves(Saved& saved, Scratch& scratch) {
  for (auto* entry : scratch.gather<Saving>()) {
    if (saved.set(entry->what.key, std::move(entry->what.value))) continue;
    scratch.world_logs().add(
        entry->order,
        Warned{fmt::format("the store is full, so something was not kept; the limit is {} bytes", Saved::most_bytes)});
  }
}

}  // namespace troupe::detail
