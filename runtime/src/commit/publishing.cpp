// Brings the rosters, and at last the snapshot, up to date with the tick.
#include "commit/phases.hpp"

namespace troupe::detail {
namespace {

void unlink_from_parent(Store& store, Slot child) {
  const Slot parent = store.population.find(store.lifecycles[child].parent);
  if (parent != no_slot) store.lifecycles[parent].links->linked_children.erase(store.population.ref(child));
}

void bury(Store& store, Slot slot) {
  store.each_tag(slot, [&](const std::string& tag) { store.tags.leave(tag, store.population); });
  if (store.lifecycles[slot].linked) unlink_from_parent(store, slot);
  std::destroy_at(&store.objects[slot]);
  std::construct_at(&store.objects[slot]);
  store.lifecycles[slot] = {};
}

}  // namespace

void update_rosters(Store& store, const Scratch& scratch) {
  for (const Workspace& thread : scratch.threads) {
    for (const auto& entry : thread.logs.of<Membership>()) {
      const auto& [type, slot, joined] = entry.what;
      Roster& roster = store.components[*type].roster();
      joined ? roster.join(store.population.birth(slot), slot) : roster.note_leaver();
    }
  }
  store.components.each([&](Table& table) { table.tidy_roster(store.population); });
  store.population.tidy();
}

void publish(Store& store, Changes& changes) {
  store.note_late_changes();
  store.components.each([&](Table& table) {
    for (const Slot slot : changes.departed) {
      if (table.remove(slot)) table.roster().note_leaver();
    }
    table.publish();
  });
  store.each_in_slot(changes.departed, std::identity(), [&](Slot slot) { bury(store, slot); });
  store.each_in_slot(store.departed, std::identity(), [&](Slot slot) { store.population.vacate(slot); });
  store.departed.swap(changes.departed);
  changes.departed.clear();
  changes.newborn.clear();
  changes.deadlocked.clear();
  store.spatial_index.forget();
}

}  // namespace troupe::detail
