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
  const Crew& crew;
  std::vector<RecordView> edited;  ///< Through plain references, and so yet to be checked.
  bool walking = false;

  SystemAccess& for_writing() {
    if (walking) fail("within update_in_parallel, a system can change only the components that it is handed");
    return *this;
  }
};

namespace {

/// One call of update_in_parallel.
class Walk {
 public:
  using Visit = std::function<void(Ref, void* const*)>;

  Walk(Store& store, const std::vector<const RecordType*>& components, const std::vector<bool>& written)
      : store_(store) {
    for (const RecordType* type : components) columns_.push_back({&store.components[*type], written[columns_.size()]});
  }

  /// Any thread.
  void take(std::span<const Roster::Entry> run, const Visit& visit) {
    std::vector<void*> rows(columns_.size());
    for (const Roster::Entry entry : run) {
      if (!takes_in(entry)) continue;
      try {
        take_one(entry.slot, rows, visit);
      } catch (...) {
        const std::scoped_lock lock(mutex_);
        if (failure && entry.birth > failed_) continue;
        failure = std::current_exception();
        failed_ = entry.birth;
      }
    }
  }

  std::exception_ptr failure;  ///< The first, in object order.

 private:
  struct Column {
    Table* table;
    bool written;
  };

  bool takes_in(Roster::Entry entry) const {
    const auto has = [&](Column column) { return column.table->find(entry.slot, Version::draft) != nullptr; };
    return store_.population.alive(entry) && store_.population.status(entry.slot) == Status::active &&
           std::ranges::all_of(columns_, has);
  }

  void take_one(Slot slot, std::vector<void*>& rows, const Visit& visit) const {
    std::ranges::transform(columns_, rows.begin(), [&](Column column) {
      return column.written ? column.table->edit(slot) : const_cast<void*>(column.table->find(slot, Version::draft));
    });
    visit(store_.population.ref(slot), rows.data());
    for (std::size_t at = 0; at < rows.size(); ++at) {
      if (columns_[at].written) check_fields({columns_[at].table->type(), rows[at]}, store_.limits());
    }
  }

  const Store& store_;
  std::vector<Column> columns_;
  std::mutex mutex_;
  Birth failed_ = 0;
};

}  // namespace

void run_systems(Store& store, Mailroom& mailroom, TurnLogs& logs, TickOutput& output, Watchdog& watchdog,
                 const Crew& crew) {
  SystemAccess access{store, mailroom, logs, output.warnings, crew};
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

[[gnu::flatten]] void* Tables::edit(Ref object, const RecordType& component) {
  detail::Store& store = access_->for_writing().store;
  const detail::Slot slot = store.population.find(object);
  void* row = slot == detail::no_slot ? nullptr : store.components[component].edit(slot);
  if (row == nullptr) read(object, component);  // That throws, with the reason.
  if (component.needs_checking()) access_->edited.emplace_back(component, row);
  return row;
}

void Tables::set(Ref object, RecordView component) {
  detail::Store& store = access_->for_writing().store;
  const detail::Slot slot = store.population.find(object);
  if (slot == detail::no_slot)
    detail::fail("the object is not alive, so it cannot have a '{}'", component.type->name());
  detail::check_fields(component, store.limits());
  if (store.give(slot, component)) store.components[*component.type].put_roster_in_order();
}

void Tables::walk(const std::vector<const RecordType*>& components, const std::vector<bool>& written,
                  const std::function<void(Ref, void* const*)>& visit) {
  constexpr std::size_t load_of_a_visit = 40;
  detail::Store& store = access_->for_writing().store;
  detail::Walk walk(store, components, written);
  const auto& candidates = store.candidates_for(components).entries();
  store.spatial_index.forget();
  const Snapshot drafts = std::exchange<Snapshot>(*this, Snapshot(store));
  access_->walking = true;
  access_->crew.share(candidates, candidates.size() * load_of_a_visit,
                      [&](auto run, std::size_t /*thread*/) { walk.take(run, visit); });
  access_->walking = false;
  Snapshot::operator=(drafts);
  if (walk.failure) std::rethrow_exception(walk.failure);
}

void Tables::in_parallel(std::size_t jobs, const std::function<void(std::size_t)>& job) {
  access_->for_writing().walking = true;
  try {
    access_->crew.share_jobs(jobs, job);
  } catch (...) {
    access_->walking = false;
    throw;
  }
  access_->walking = false;
}

void Tables::send(const Address& to, RecordView message) {
  access_->for_writing().store.schema().require(*message.type);
  detail::check_fields(message, limits());
  const detail::Order order = access_->mailroom.next_order(detail::system_mail_class);
  const detail::Letter letter = access_->mailroom.outbox().write(order, detail::nobody, message);
  access_->logs.add(order, detail::UnresolvedLetter{letter, detail::Destination(to)});
}

std::vector<Attachment> Tables::place_attached() {
  return detail::place_attached(access_->for_writing().store, nullptr);
}

void Tables::forget_changes() { access_->for_writing().store.forget_changes(); }

const Limits& Tables::limits() const { return access_->store.limits(); }

void Tables::warn(std::string text) { access_->for_writing().warnings.push_back(std::move(text)); }

}  // namespace troupe
