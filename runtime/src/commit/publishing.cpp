// Brings the rosters, and at last the snapshot, up to date with the tick.
#include "commit/phases.hpp"

namespace troupe::detail {
namespace {

[[gnu::flatten]] void enrol(Table& table, const Population& population, std::span<const Slot> newborn) {
  for (const Slot slot : newborn) {
    if (table.find(slot, Version::draft) != nullptr) table.enrol(population.birth(slot), slot);
  }
}

void cut_ties(Store& store, Slot slot) {
  store.each_tag(slot, [&](const std::string& tag) { store.tags.leave(tag, store.population); });
  const Slot parent = store.lifecycles[slot].linked ? store.population.find(store.beginnings[slot].parent) : no_slot;
  if (parent != no_slot) store.links.find(parent)->linked_children.erase(store.population.ref(slot));
}

/// The objects of one host share its script VM, and so go on one thread.
void bury(Store& store, const Mailroom& mailroom, std::span<const Slot> departed, const Crew& crew) {
  if (departed.empty()) return;
  const std::vector<Table*> tables = store.components.in_use();
  crew.share_by_group<Slot>(
      departed,
      [&](Slot slot, const auto& put) { put(mailroom.host_of(slot) * Crew::groups / mailroom.hosts(), slot); },
      [&](std::span<const Slot> slots) {
        for (Table* table : tables) table->remove_all(slots);
        each_with_prefetch(
            slots, [&](Slot slot) { store.clear(slot); }, [&](Slot slot) { store.fetch_ahead(slot); });
      });
}

/// Each thread's logs, and the mail that it sent in the tick before, are most likely still in its own cache.
void clear_up(Mailroom& mailroom, Scratch& scratch, const Crew& crew) {
  constexpr std::size_t load_of_an_entry = 10;
  std::size_t entries = mailroom.payloads_to_destroy();
  for (const Workspace& thread : scratch.threads) entries += thread.logs.size();
  crew.share(scratch.threads, entries * load_of_an_entry, [&](std::span<Workspace> threads, std::size_t /*thread*/) {
    for (Workspace& thread : threads) {
      thread.logs.clear();
      mailroom.drop_read_payloads(std::size_t(&thread - scratch.threads.data()));
    }
  });
}

}  // namespace

void update_rosters(Store& store, const Scratch& scratch, const Changes& changes, const Crew& crew) {
  for (const Workspace& thread : scratch.threads) {
    for (const auto& entry : thread.logs.of<Membership>()) {
      const auto& [type, slot, joined] = entry.what;
      Table& table = store.components[*type];
      joined ? table.enrol(store.population.birth(slot), slot) : table.note_leavers(1);
    }
  }
  std::vector<Table*> tables = store.components.in_use();
  std::erase_if(tables, [](const Table* table) { return !table->has_roster(); });
  constexpr std::size_t load_of_a_look = 5;
  crew.share(tables, tables.size() * changes.newborn.size() * load_of_a_look, [&](auto some, std::size_t /*thread*/) {
    for (Table* table : some) enrol(*table, store.population, changes.newborn);
  });
  for (Table* table : tables) table->put_roster_in_order();
  store.population.tidy(crew);
}

void publish(Store& store, Mailroom& mailroom, Scratch& scratch, Changes& changes, const Crew& crew) {
  store.note_late_changes();
  for (const Slot slot : changes.departed_with_ties) cut_ties(store, slot);
  bury(store, mailroom, changes.departed, crew);
  store.components.each([&](Table& table) {
    table.publish(crew);
    table.sweep_roster(store.population, crew);
  });
  store.spatial_index.forget();
  clear_up(mailroom, scratch, crew);

  store.population.vacate(store.departed);
  store.departed.swap(changes.departed);
  changes.departed.clear();
  changes.departed_with_ties.clear();
  changes.newborn.clear();
  changes.deadlocked.clear();
}

}  // namespace troupe::detail
