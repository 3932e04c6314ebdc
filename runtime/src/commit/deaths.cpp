// Who goes: the crashed, the dying and the killed, and then their linked children.
#include "commit/phases.hpp"

namespace troupe::detail {
namespace {

void retire(Store& store, Slot slot, Fate fate, Changes& changes) {
  Lifecycle& life = store.lifecycles[slot];
  life.fate = std::min(life.fate, fate);
  life.killed = life.killed || fate == Fate::killed;
  if (!store.population.alive(slot)) return;
  store.note_change(slot);
  store.population.retire(slot);
  changes.departed.push_back(slot);
  if (life.links || life.linked || life.tagged) changes.departed_with_ties.push_back(slot);
}

/// The list grows as it is read, which is how grandchildren are reached.
void kill_linked_children(Store& store, Changes& changes, std::size_t first) {
  for (std::size_t next = first; next < changes.departed_with_ties.size(); ++next) {
    const auto& links = store.lifecycles[changes.departed_with_ties[next]].links;
    if (!links) continue;
    for (const Ref child : links->linked_children) {
      if (store.lifecycles[RefCodec::slot(child)].fate == Fate::replaced) continue;
      // A child of this very commit counts as never born.
      const bool unborn = RefCodec::tick(child) == store.tick && RefCodec::origin(child) != Origin::outside;
      retire(store, RefCodec::slot(child), unborn ? Fate::missing : Fate::killed, changes);
    }
  }
}

}  // namespace

void settle_deaths(Store& store, const Scratch& scratch, Changes& changes, const Crew& crew) {
  each_with_prefetch(
      scratch.gather<Ending>(),
      [&](const auto* ending) { retire(store, ending->what.slot, ending->what.fate, changes); },
      [](const auto* ending) { prefetch(ending); },
      [&](const auto* ending) { prefetch(&store.lifecycles[ending->what.slot]); });
  kill_linked_children(store, changes, 0);
  store.population.release_names(changes.departed, crew);
}

void replace(Store& store, Slot holder, Changes& changes) {
  const std::size_t departed = changes.departed.size();
  const std::size_t with_ties = changes.departed_with_ties.size();
  retire(store, holder, Fate::replaced, changes);
  kill_linked_children(store, changes, with_ties);
  for (const Slot slot : std::span(changes.departed).subspan(departed)) store.population.release_name(slot);
}

}  // namespace troupe::detail
