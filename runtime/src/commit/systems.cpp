// Systems, and last among them the one that moves attached objects.
#include <troupe/builtins.hpp>

#include "base/fail.hpp"
#include "commit/phases.hpp"
#include "records/fields.hpp"
#include "turn/turn.hpp"

namespace troupe {
namespace detail {

/// What a Tables lets a system write.
struct SystemAccess {
  Store& store;
  Mailroom& mailroom;
  TurnLogs& logs;
  std::vector<std::string>& warnings;
  std::vector<RecordView> edited;  ///< Through plain references, and so yet to be checked.
};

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

void move_attached(Store& store, Tables& tables) {
  const std::vector<Ref> attached = tables.with<AttachedTo>();
  for (const Ref object : attached) {
    if (tables.find<Position>(object) == nullptr) store.give(RefCodec::slot(object), Position{});
  }
  store.components[type_of<Position>()].tidy_roster(store.population);
  std::set<Ref> placed;
  for (const Ref object : attached) place_attached(tables, object, placed);
}

}  // namespace

void run_systems(Store& store, Mailroom& mailroom, TurnLogs& logs, TickOutput& output, Watchdog& watchdog) {
  SystemAccess access{store, mailroom, logs, output.warnings};
  Tables tables(store, access);
  for (DeclaredSystem& system : store.systems) {
    watchdog.set_running_system(&system.name);
    try {
      system.function(tables);
      for (const RecordView component : access.edited) check_fields(component, store.limits());
    } catch (...) {
      output.crashes.push_back({store.tick, system.name, "system", "tick", current_problem(system.where), "halted"});
      ++store.totals.crashes;
      store.ended = true;
    }
    watchdog.set_running_system(nullptr);
    access.edited.clear();
  }
  if (store.components[type_of<AttachedTo>()].in_use()) move_attached(store, tables);
}

}  // namespace detail

void* Tables::edit(Ref object, const RecordType& component) {
  read(object, component);
  void* row = access_->store.components[component].edit(detail::RefCodec::slot(object));
  if (component.needs_checking()) access_->edited.emplace_back(component, row);
  return row;
}

void Tables::set(Ref object, RecordView component) {
  detail::Store& store = access_->store;
  const detail::Slot slot = store.population.find(object);
  if (slot == detail::no_slot)
    detail::fail("the object is not alive, so it cannot have a '{}'", component.type->name());
  detail::check_fields(component, store.limits());
  if (store.give(slot, component)) store.components[*component.type].tidy_roster(store.population);
}

void Tables::send(const Address& to, RecordView message) {
  access_->store.schema().require(*message.type);
  detail::check_fields(message, limits());
  const detail::Order order = access_->mailroom.next_order(detail::system_mail_class);
  const detail::Letter letter = access_->mailroom.outbox().write(order, detail::nobody, message);
  access_->logs.add(order, detail::UnresolvedLetter{letter, detail::Destination(to)});
}

const Limits& Tables::limits() const { return access_->store.limits(); }

void Tables::warn(std::string text) { access_->warnings.push_back(std::move(text)); }

}  // namespace troupe
