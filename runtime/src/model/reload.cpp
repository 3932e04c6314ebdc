// Carries a running world over to a new schema, between ticks. Things are matched by name: kinds, records and fields.
#include "base/fail.hpp"
#include "model/phases.hpp"
#include "records/fields.hpp"

namespace troupe::detail {
namespace {

class Reload {
 public:
  Reload(State& state, const std::shared_ptr<const Schema>& schema) : state_(state), old_(state.schema), new_(*schema) {
    refuse_missing_kinds();
    state.schema = schema;
  }

  void carry_over() {
    carry_tables();
    carry_mail();
    for (Slot slot = 0; slot < state_.population.slots(); ++slot) {
      if (state_.population.alive(slot)) carry_object(slot);
    }
    rebuild_tags();
    for (const auto& host : state_.hosts) host->turn.script_machine.reset();
    carry_frozen_draws();
    carry_systems();
    for (Casualty& casualty : std::exchange(state_.casualties, {})) revive(casualty);
  }

 private:
  void refuse_missing_kinds() const {
    state_.population.each(state_.population.everyone(), [&](Slot slot) {
      const Kind& kind = *state_.population[slot].kind;
      if (new_.find_kind(kind.name) != nullptr) return;
      fail_at(kind.where, "the kind '{}' is gone, but '{}' is still one", kind.name, state_.population.name(slot));
    });
  }

  /// Null if the record is no longer declared.
  const RecordType* counterpart(const RecordType& type) const {
    if (old_->find_record(type.name()) == nullptr) return new_.types()[type.id()];
    const auto* record = new_.find_record(type.name());
    return record == nullptr ? nullptr : record->type;
  }

  /// Returns false if the record has to be dropped.
  bool carry(AnyRecord& record) const {
    const RecordType* type = counterpart(record.type());
    if (type != nullptr) record = convert(record, *type);
    return type != nullptr;
  }

  template <class Things, class Project>
  void carry_each(Things& things, Project record_of) const {
    Things kept;
    for (auto& thing : things) {
      if (carry(std::invoke(record_of, thing))) kept.push_back(std::move(thing));
    }
    things = std::move(kept);
  }

  void put(Slot slot, RecordView component) {
    Table& table = state_.table(*component.type);
    table.put(slot, component.data);
    table.publish_row(slot);
    table.roster().join(state_.population[slot].birth, slot);
  }

  void carry_tables() {
    const auto old_tables = std::move(state_.tables);
    state_.open_tables();
    for (const auto& table : old_tables) {
      const RecordType* type = table ? counterpart(table->type()) : nullptr;
      if (type == nullptr) continue;
      state_.population.each(table->roster(), [&](Slot slot) {
        if (const void* row = table->find(slot, Version::published)) put(slot, convert({table->type(), row}, *type));
      });
    }
  }

  void carry_mail() {
    carry_each(state_.input, &std::pair<Ref, AnyRecord>::second);
    std::vector<std::pair<Letter, AnyRecord>> in_transit;
    for (const auto& lane : state_.lanes) {
      for (HostId host = 0; host < state_.hosts.size(); ++host) {
        for (Letter& letter : std::exchange(lane->outbox(state_.tick).bin(host), {})) {
          in_transit.emplace_back(letter, RecordView(*old_->types()[letter.type], letter.message()));
        }
      }
    }
    for (const auto& lane : state_.lanes) {
      for (Outbox& outbox : lane->outboxes) outbox.drop_payloads();
    }
    Outbox& outbox = state_.lanes.front()->outbox(state_.tick);
    for (auto& [old, message] : in_transit) {
      if (!carry(message)) {
        count_as_skipped(old.order);
        continue;
      }
      Letter& letter =
          outbox.bin(state_.packing->host_of(old.to)).emplace_back(outbox.write(old.order, *old.from, message));
      letter.to = old.to;
    }
  }

  void count_as_skipped(Order order) { state_.lanes.front()->totals.skipped += is_message(order) ? 1 : 0; }

  /// A C++ behaviour keeps its whole struct, since only some of the members are vars.
  static AnyRecord carry_data(const AnyRecord& data, const Kind& from, const Kind& to) {
    AnyRecord carried = convert(data, *to.data);
    AnyRecord source = data;
    for (const Behaviour& behaviour : to.behaviours) {
      const auto same = [&](const Behaviour& old) { return old.declared->key == behaviour.declared->key; };
      const auto old = std::ranges::find_if(from.behaviours, same);
      if (!behaviour.declared->members || old == from.behaviours.end()) continue;
      behaviour.declared->members->assign(behaviour.state(carried.data()), old->state(source.data()));
    }
    return carried;
  }

  void carry_object(Slot slot) {
    Object& object = state_.objects[slot];
    Dossier& dossier = state_.dossiers[slot];
    const Kind& from = *state_.population[slot].kind;
    const Kind& to = *new_.find_kind(from.name);
    state_.population.recast(slot, to);
    if (object.agenda) carry_agenda(*object.agenda, from, to);
    object.script.reset();
    if (!is_all_cpp(from) || !is_all_cpp(to)) object.data = carry_data(object.data, from, to);
    dossier.data_at_birth = carry_data(dossier.data_at_birth, from, to);
    if (dossier.ties) dossier.ties->crash_ticks.clear();
    add_new_components(slot, from, to);
    if (state_.population.status(slot) == Status::active) state_.wake(slot);
  }

  /// Such a kind cannot have changed, so its data stays where it is, and its sequences go on.
  static bool is_all_cpp(const Kind& kind) {
    return std::ranges::all_of(kind.behaviours, [](const Behaviour& part) { return part.shared == nullptr; });
  }

  void carry_agenda(Agenda& agenda, const Kind& from, const Kind& to) {
    if (!is_all_cpp(from) || !is_all_cpp(to)) agenda.strands.clear();
    carry_each(agenda.timers, &RunningTimer::message);
    for (const Parcel& parcel : agenda.parcels) {
      if (counterpart(parcel.message.type()) == nullptr) count_as_skipped(parcel.order);
    }
    carry_each(agenda.parcels, &Parcel::message);
  }

  void add_new_components(Slot slot, const Kind& from, const Kind& to) {
    for (const AnyRecord& component : to.components) {
      const auto same = [&](const AnyRecord& old) { return old.type().name() == component.type().name(); };
      Table& table = state_.table(component.type());
      if (std::ranges::any_of(from.components, same) || table.find(slot, Version::draft) != nullptr) continue;
      put(slot, component);
    }
  }

  void rebuild_tags() {
    for (const auto& table : state_.tables) {
      if (table) table->tidy_roster(state_.population);
    }
    state_.tags.disband();
    state_.population.each(state_.population.everyone(), [&](Slot slot) {
      give_tags(state_, slot,
                state_.dossiers[slot].ties ? std::exchange(state_.dossiers[slot].ties->tags, {})
                                           : std::vector<std::string>());
      apply_pauses(state_, slot);
    });
  }

  void carry_frozen_draws() {
    std::erase_if(state_.frozen_draws, [&](Ordered<Drawn>& drawn) {
      Figure& figure = drawn.what.figure;
      if (figure.form != Figure::Form::sprite) return false;
      const auto& sheets = new_.assets().sheets;
      const auto sheet = std::ranges::find(sheets, old_->assets().sheets[figure.sheet].name, &Sheet::name);
      figure.sheet = static_cast<std::uint32_t>(sheet - sheets.begin());
      return sheet == sheets.end() || figure.frame >= sheet->frame_count;
    });
  }

  /// Systems are C++ and may hold state, so those that were running go on.
  void carry_systems() {
    auto systems = new_.declared().systems;
    for (auto& system : systems) {
      const auto running = std::ranges::find(state_.systems, system.name, &DeclaredSystem::name);
      if (running != state_.systems.end()) system = std::move(*running);
    }
    state_.systems = std::move(systems);
  }

  void revive(Casualty& casualty) {
    Blueprint& blueprint = casualty.blueprint;
    const Kind* kind = new_.find_kind(blueprint.kind->name);
    const bool orphaned = blueprint.linked && state_.population.find(casualty.parent) == no_slot;
    const bool no_room = state_.population.living() >= state_.limits.population;
    if (kind == nullptr || orphaned || no_room || state_.population.find(blueprint.name) != no_slot) return;
    blueprint.data = carry_data(blueprint.data, *blueprint.kind, *kind);
    blueprint.kind = kind;
    carry_each(blueprint.components, std::identity());
    admit_from_outside(state_, std::move(blueprint), casualty.parent);
  }

  State& state_;
  std::shared_ptr<const Schema> old_;
  const Schema& new_;
};

/// Keeps the first, whose systems go on, and those of objects that are alive or have only just gone.
void drop_unused_schemas(State& state) {
  std::map<const RecordType*, std::string> kinds_by_data;
  state.population.each(state.population.everyone(), [&](Slot slot) {
    kinds_by_data.try_emplace(&state.objects[slot].data.type(), state.population[slot].kind->name);
  });
  for (const Slot slot : state.departed_earlier) {
    kinds_by_data.try_emplace(state.population[slot].kind->data.get(), state.population[slot].kind->name);
  }
  const auto in_use = [&](const std::shared_ptr<const Schema>& schema) {
    return std::ranges::any_of(kinds_by_data, [&](const auto& entry) {
      const Kind* kind = schema->find_kind(entry.second);
      return kind != nullptr && kind->data.get() == entry.first;
    });
  };
  auto& schemas = state.earlier_schemas;
  const auto unused = std::stable_partition(schemas.begin() + 1, schemas.end(), in_use);
  for (auto schema = unused; schema != schemas.end(); ++schema) {
    for (const DeclaredRecord& record : (*schema)->declared().records) {
      if (record.owner) state.earlier_records.push_back(record.owner);
    }
  }
  schemas.erase(unused, schemas.end());
}

}  // namespace

void reload(State& state, const std::shared_ptr<const Schema>& schema, const Limits& limits) {
  const std::shared_ptr<const Schema> old = state.schema;
  Reload carrier(state, schema);
  state.limits = limits;
  carrier.carry_over();
  state.earlier_schemas.push_back(old);
  drop_unused_schemas(state);
}

}  // namespace troupe::detail
