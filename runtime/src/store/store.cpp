#include "store/store.hpp"

namespace troupe::detail {

const Roster& Store::candidates_for(const std::vector<const RecordType*>& wanted) const {
  const Roster* shortest = &population.everyone();
  for (const RecordType* component : wanted) {
    const Roster& roster = components[*component].roster(population);
    if (roster.entries().size() < shortest->entries().size()) shortest = &roster;
  }
  return *shortest;
}

std::vector<Ref> Store::with(const std::vector<const RecordType*>& wanted, Version version) const {
  std::vector<const Table*> joined(wanted.size());
  std::ranges::transform(wanted, joined.begin(), [&](const RecordType* component) { return &components[*component]; });
  std::vector<Ref> found;
  population.each(candidates_for(wanted), [&](Slot slot) {
    const auto has = [&](const Table* rows) { return rows->find(slot, version) != nullptr; };
    if (std::ranges::all_of(joined, has)) found.push_back(population.ref(slot));
  });
  return found;
}

void Store::clear(Slot slot) {
  std::destroy_at(&objects[slot]);
  std::construct_at(&objects[slot]);
  std::destroy_at(&beginnings[slot]);
  std::construct_at(&beginnings[slot]);
  lifecycles[slot] = {};
  links.erase(slot);
}

bool Store::give(Slot slot, RecordView component) {
  Table& rows = components[*component.type];
  const bool is_new = rows.put(slot, component.data);
  if (is_new) rows.enrol(population.birth(slot), slot);
  return is_new;
}

void Store::give_tags(Slot slot, std::vector<std::string> extra) {
  const std::vector<std::string>& inherited = population.kind(slot).tags;
  std::ranges::sort(extra);
  extra.erase(std::unique(extra.begin(), extra.end()), extra.end());
  std::erase_if(extra, [&](const std::string& tag) { return std::ranges::find(inherited, tag) != inherited.end(); });
  if (!inherited.empty()) lifecycles[slot].tied = true;
  if (!extra.empty()) open_links(slot).tags = std::move(extra);
  each_tag(slot, [&](const std::string& tag) { tags.join(tag, population.birth(slot), slot); });
}

void Store::apply_pauses(Slot slot) {
  bool held = false;
  each_tag(slot, [&](const std::string& tag) { held = held || tags.paused(tag); });
  if (held == (population.status(slot) == Status::paused)) return;
  population.set_paused(slot, held);
  // Together the two halves move the epoch on by the length of the pause.
  objects[slot].epoch += held ? -tick : tick;
  if (!held) woken.push_back(slot);
}

void Store::take_free_slots(std::size_t count) {
  const std::size_t pages_before = Table::pages_for(population.slots());
  population.take_free_slots(count);
  objects.grow_to(population.slots());
  beginnings.grow_to(population.slots());
  lifecycles.resize(population.slots());
  if (Table::pages_for(population.slots()) > pages_before) components.grow_to(population.slots());
}

}  // namespace troupe::detail
