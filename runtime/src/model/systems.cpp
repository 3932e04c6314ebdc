// The fourth phase of the commit: systems, and last among them the one that moves attached objects.
#include <troupe/builtins.hpp>

#include "base/fail.hpp"
#include "model/phases.hpp"
#include "records/fields.hpp"

namespace troupe {
namespace detail {
namespace {

/// Places the object after whatever it hangs from, so that no link of a chain lags. A ring is cut where it closes.
void place_attached(Tables& tables, Ref object, std::set<Ref>& placed) {
  std::vector<Ref> chain;
  while (const auto* attached = tables.find<AttachedTo>(object)) {
    if (!placed.insert(object).second) break;
    chain.push_back(std::exchange(object, attached->object));
  }
  for (auto link = chain.rbegin(); link != chain.rend(); ++link) {
    const auto& attached = tables.read<AttachedTo>(*link);
    const auto* anchor = tables.find<Position>(attached.object);
    if (anchor == nullptr || tables.find<Position>(*link) == nullptr) continue;
    const Vec place = anchor->vec() + attached.offset;
    if (!std::isnan(place.x) && !std::isnan(place.y)) tables.edit<Position>(*link) = {place.x, place.y};
  }
}

void move_attached(State& state) {
  Tables tables(state);
  const std::vector<Ref> attached = tables.with<AttachedTo>();
  for (const Ref object : attached) {
    if (tables.find<Position>(object) == nullptr) state.give(RefCodec::slot(object), Position{});
  }
  state.table(type_of<Position>()).tidy_roster(state.population);
  std::set<Ref> placed;
  for (const Ref object : attached) place_attached(tables, object, placed);
}

void run_system(State& state, DeclaredSystem& system) {
  state.edited_by_system.clear();
  set_running_system(state, &system.name);
  try {
    Tables tables(state);
    system.function(tables);
    for (const RecordView component : state.edited_by_system) check_fields(component, state.limits);
  } catch (...) {
    state.output.crashes.push_back(
        {state.tick, system.name, "system", "tick", current_problem(system.where), "halted"});
    ++state.lanes.front()->totals.crashes;
    state.ended = true;
  }
  set_running_system(state, nullptr);
}

}  // namespace

void run_systems(State& state) {
  for (DeclaredSystem& system : state.systems) run_system(state, system);
  if (state.table(type_of<AttachedTo>()).in_use()) move_attached(state);
  state.edited_by_system.clear();
}

}  // namespace detail

void* Tables::edit(Ref object, const RecordType& component) {
  read(object, component);
  void* row = writable_->table(component).edit(detail::RefCodec::slot(object));
  if (component.needs_checking()) writable_->edited_by_system.emplace_back(component, row);
  return row;
}

void Tables::set(Ref object, RecordView component) {
  detail::State& state = *writable_;
  const detail::Slot slot = state.population.find(object);
  if (slot == detail::no_slot)
    detail::fail("the object is not alive, so it cannot have a '{}'", component.type->name());
  detail::check_fields(component, state.limits);
  if (state.give(slot, component)) state.table(*component.type).tidy_roster(state.population);
}

void Tables::send(const Address& to, RecordView message) {
  detail::State& state = *writable_;
  state.schema->require(*message.type);
  detail::check_fields(message, state.limits);
  detail::Lane& lane = *state.lanes.front();
  const detail::Order order = detail::system_mail_class | state.letters_from_world++;
  lane.strays.push_back(
      {order, {lane.outbox(state.tick).write(order, detail::nobody, message), detail::Destination(to)}});
}

const Limits& Tables::limits() const { return writable_->limits; }

void Tables::warn(std::string text) { writable_->output.warnings.push_back(std::move(text)); }

}  // namespace troupe
