#include "model/state.hpp"

#include <thread>

namespace troupe::detail {

State::State(std::shared_ptr<const Schema> of_schema, const WorldOptions& with_options, const Limits& with_limits)
    : schema(std::move(of_schema)), options(with_options), limits(with_limits), systems(schema->declared().systems) {
  if (options.threads <= 0) options.threads = static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
  for (int lane = 0; lane < options.threads; ++lane) lanes.push_back(std::make_unique<Lane>());
  open_tables();
}

void State::open_tables() {
  tables.clear();
  for (const RecordType* type : schema->types()) {
    tables.push_back(type == nullptr ? nullptr : std::make_unique<Table>(*type));
    if (type != nullptr) tables.back()->grow_to(due.size());
  }
}

const void* State::find(const Address& who, const RecordType& component, Version version) const {
  const Table& rows = table(component);
  const Slot slot = population.find(who);
  return slot == no_slot ? nullptr : rows.find(slot, version);
}

std::vector<Ref> State::with(const std::vector<const RecordType*>& components, Version version) const {
  std::vector<const Table*> joined;
  const Roster* shortest = &population.everyone();
  for (const RecordType* component : components) {
    const Roster& roster = joined.emplace_back(&table(*component))->roster();
    if (roster.entries().size() < shortest->entries().size()) shortest = &roster;
  }
  std::vector<Ref> found;
  population.each(*shortest, [&](Slot slot) {
    const auto has = [&](const Table* rows) { return rows->find(slot, version) != nullptr; };
    if (std::ranges::all_of(joined, has)) found.push_back(population.ref(slot));
  });
  return found;
}

bool State::give(Slot slot, RecordView component) const {
  Table& rows = table(*component.type);
  const bool is_new = rows.put(slot, component.data);
  if (is_new) rows.roster().join(population[slot].birth, slot);
  return is_new;
}

void State::take_reservations() {
  population.take_reservations();
  if (population.slots() <= due.size()) return;
  // Growing in strides keeps a long series of single spawns from visiting every table each time.
  constexpr std::size_t stride = 256;
  due.resize((population.slots() + stride - 1) / stride * stride, forever);
  objects.grow_to(due.size());
  dossiers.grow_to(due.size());
  for (const auto& table : tables) {
    if (table) table->grow_to(due.size());
  }
}

void State::fetch_ahead(Slot slot) const {
  population.fetch_ahead(slot);
  prefetch(&objects[slot]);
  prefetch(&dossiers[slot]);
  prefetch(&due[slot]);
}

void State::wake(Slot slot) {
  due[slot] = tick + 1;
  woken.push_back(slot);
}

}  // namespace troupe::detail
