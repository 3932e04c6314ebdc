// Who goes: the crashed, the dying and the killed, and then their linked children.
#include "commit/phases.hpp"

namespace troupe::detail {
namespace {

void retire(Store& store, Slot slot, Fate fate, std::vector<Slot>& departed) {
  Lifecycle& life = store.lifecycles[slot];
  life.fate = std::min(life.fate, fate);
  life.killed = life.killed || fate == Fate::killed;
  if (!store.population.alive(slot)) return;
  store.note_change(slot);
  store.population.retire(slot);
  departed.push_back(slot);
}

/// The list grows as it is read, which is how grandchildren are reached.
void kill_linked_children(Store& store, std::vector<Slot>& departed, std::size_t first) {
  for (std::size_t next = first; next < departed.size(); ++next) {
    const auto& links = store.lifecycles[departed[next]].links;
    if (!links) continue;
    for (const Ref child : links->linked_children) {
      if (store.lifecycles[RefCodec::slot(child)].fate == Fate::replaced) continue;
      // A child of this very commit counts as never born.
      const bool unborn = RefCodec::tick(child) == store.tick && RefCodec::origin(child) != Origin::outside;
      retire(store, RefCodec::slot(child), unborn ? Fate::missing : Fate::killed, departed);
    }
  }
}

}  // namespace

void settle_deaths(Store& store, const Scratch& scratch, Changes& changes) {
  store.each_in_slot(
      scratch.gather<Ending>(), [](const auto* ending) { return ending->what.slot; },
      [&](const auto* ending) { retire(store, ending->what.slot, ending->what.fate, changes.departed); },
      [&](const auto* ending) { store.population.fetch_ahead(store.population.chosen_name(ending->what.slot)); });
  kill_linked_children(store, changes.departed, 0);
}

void replace(Store& store, Slot holder, Changes& changes) {
  retire(store, holder, Fate::replaced, changes.departed);
  kill_linked_children(store, changes.departed, changes.departed.size() - 1);
}

}  // namespace troupe::detail
