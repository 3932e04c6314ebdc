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
  if (life.tied) changes.departed_with_ties.push_back(slot);
}

/// The list grows as it is read, which is how grandchildren are reached.
[[gnu::noinline]] void kill_linked_children(Store& store, Changes& changes, std::size_t first) {
  for (std::size_t next = first; next < changes.departed_with_ties.size(); ++next) {
    const Links* links = store.links.find(changes.departed_with_ties[next]);
    if (links == nullptr) continue;
    for (const Ref child : links->linked_children) {
      if (store.lifecycles[RefCodec::slot(child)].fate == Fate::replaced) continue;
      // A child of this very commit counts as never born.
      const bool unborn = RefCodec::tick(child) == store.tick && RefCodec::origin(child) != Origin::outside;
      retire(store, RefCodec::slot(child), unborn ? Fate::missing : Fate::killed, changes);
    }
  }
}

}  // namespace

/// The order of deaths shows only in what their ties bring about, and in a trace. The rest go as they were logged.
[[gnu::flatten]] void settle_deaths(Store& store, const Scratch& scratch, Changes& changes, const Crew& crew) {
  std::vector<const Numbered*> in_order;
  const bool traced = scratch.commons.notes.marks;
  for (const Workspace& thread : scratch.threads) {
    for (const Ordered<Ending>& ending : thread.logs.of<Ending>()) {
      const auto [slot, fate] = ending.what;
      traced || store.lifecycles[slot].tied ? in_order.push_back(&ending) : retire(store, slot, fate, changes);
    }
  }
  sort_entries(in_order);
  for (const Numbered* entry : in_order) {
    const auto [slot, fate] = static_cast<const Ordered<Ending>*>(entry)->what;
    retire(store, slot, fate, changes);
  }
  kill_linked_children(store, changes, 0);
  store.population.release_names(changes.departed, crew);
}

[[gnu::noinline]] void replace(Store& store, Slot holder, Changes& changes) {
  const std::size_t departed = changes.departed.size();
  const std::size_t with_ties = changes.departed_with_ties.size();
  retire(store, holder, Fate::replaced, changes);
  kill_linked_children(store, changes, with_ties);
  for (const Slot slot : std::span(changes.departed).subspan(departed)) store.population.release_name(slot);
}

}  // namespace troupe::detail
