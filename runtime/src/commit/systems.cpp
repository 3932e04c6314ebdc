// Runs the systems, and then moves attached objects.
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
  place_attached(store, &output.warnings);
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

std::vector<Attachment> Tables::place_attached() { return detail::place_attached(access_->store, nullptr); }

void Tables::forget_changes() { access_->store.forget_changes(); }

const Limits& Tables::limits() const { return access_->store.limits(); }

void Tables::warn(std::string text) { access_->warnings.push_back(std::move(text)); }

}  // namespace troupe
