// Carries a running world over to a new schema, between ticks. Things are matched by name: kinds, records and fields.
#include "base/fail.hpp"
#include "records/fields.hpp"
#include "tick/restarts.hpp"
#include "tick/state.hpp"

namespace troupe::detail {
namespace {

class Reload {
 public:
  Reload(State& state, const std::shared_ptr<const Schema>& schema)
      : store_(state.store),
        mailroom_(state.mailroom),
        scheduler_(state.scheduler),
        output_(state.output),
        old_(state.rules.schema),
        new_(*schema),
        restarts_(*old_, new_) {
    refuse_missing_kinds();
  }

  /// Once the rules are the new ones.
  void carry_over() {
    store_.population.change_kinds(new_);
    carry_tables();
    carry_mail();
    for (Slot slot = 0; slot < store_.population.slots(); ++slot) {
      if (store_.population.alive(slot)) carry_object(slot);
    }
    rebuild_tags();
    carry_script_vms();
    carry_frozen_draws();
    carry_systems();
    for (Casualty& casualty : std::exchange(store_.casualties, {})) revive(casualty);
  }

 private:
  void refuse_missing_kinds() const {
    store_.population.each([&](Slot slot) {
      const Kind& kind = store_.population.kind(slot);
      if (new_.find_kind(kind.name) != nullptr) return;
      fail_at(kind.where, "the kind '{}' is gone, but '{}' is still one", kind.name, store_.population.name(slot));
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
    Table& table = store_.components[*component.type];
    table.put(slot, component.data);
    table.publish_row(slot);
  }

  void carry_tables() {
    const Components old_tables = std::exchange(store_.components, Components(new_));
    store_.components.grow_to(store_.population.slots());
    old_tables.each([&](const Table& table) {
      const RecordType* type = counterpart(table.type());
      if (type == nullptr) return;
      store_.population.each([&](Slot slot) {
        if (const void* row = table.find(slot, Version::published)) put(slot, convert({table.type(), row}, *type));
      });
    });
  }

  void carry_mail() {
    carry_each(mailroom_.input, &std::pair<Ref, AnyRecord>::second);
    std::vector<std::pair<Slot, HeldLetter>> in_transit;
    mailroom_.each_posted(store_.population,
                          [&](const Letter& letter) { in_transit.emplace_back(letter.to, HeldLetter(letter, *old_)); });
    mailroom_.clear_posted();
    for (auto& [to, old] : in_transit) {
      carry(old.message) ? mailroom_.post_again(old, to) : count_as_skipped(old.order);
    }

    mailroom_.each_held([&](Slot /*receiver*/, const HeldLetter& letter) {
      if (counterpart(letter.message.type()) == nullptr) count_as_skipped(letter.order);
    });
    for (HostId host = 0; host < mailroom_.hosts(); ++host) {
      for (auto& mailbox : mailroom_.held_by(host)) carry_each(mailbox.second, &HeldLetter::message);
    }
  }

  void count_as_skipped(Order order) { store_.totals.skipped += is_message(order) ? 1 : 0; }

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
    Object& object = store_.objects[slot];
    Lifecycle& life = store_.lifecycles[slot];
    AnyRecord& data_at_birth = store_.beginnings[slot].data;
    const Kind& to = store_.population.kind(slot);
    const Kind& from = *old_->find_kind(to.name);
    if (restarts_.include(from)) start_over(object, from, to);
    if (to.has_run) opened(object.pending);  // As its start would have.
    if (object.pending) object.pending->seal = 0;
    if (object.timers() != nullptr) {
      object.pending->timers->change_messages([&](AnyRecord& message) { return carry(message); });
    }
    scripts_go_on_ = scripts_go_on_ || object.script;
    life.scope = carry_scope(life.scope);
    data_at_birth = carry_data(data_at_birth, from, to);
    for (const Behaviour& part : to.behaviours) {
      if (!part.declared->refresh) continue;
      for (AnyRecord* data : {&object.data, &data_at_birth})
        part.declared->refresh(part.state(data->data()), part.declared->members->defaults());
    }
    if (Links* links = store_.links.find(slot)) links->crash_ticks.clear();
    add_new_components(slot, from, to);
    if (store_.population.status(slot) == Status::active) store_.woken.push_back(slot);
  }

  static void start_over(Object& object, const Kind& from, const Kind& to) {
    if (object.pending) object.pending->sequences = {};
    if (object.pending && object.pending->forks) object.pending->forks->all.clear();
    object.script.reset();
    object.data = carry_data(object.data, from, to);
  }

  std::uint16_t carry_scope(std::uint16_t scope) const { return new_.scope_of(old_->scopes()[scope].mod); }

  void carry_script_vms() {
    const auto is_script = [](const KindDeclaration& kind) { return kind.shared != nullptr; };
    scripts_go_on_ ? scheduler_.reload_script_vms(*std::ranges::find_if(new_.declared().kinds, is_script))
                   : scheduler_.close_script_vms();
  }

  void add_new_components(Slot slot, const Kind& from, const Kind& to) {
    for (const AnyRecord& component : to.components) {
      const auto same = [&](const AnyRecord& old) { return old.type().name() == component.type().name(); };
      Table& table = store_.components[component.type()];
      if (std::ranges::any_of(from.components, same) || table.find(slot, Version::draft) != nullptr) continue;
      put(slot, component);
      store_.note_change(slot);
    }
  }

  void rebuild_tags() {
    store_.tags.disband();
    store_.population.each([&](Slot slot) {
      Links* links = store_.links.find(slot);
      store_.give_tags(slot, links != nullptr ? std::exchange(links->tags, {}) : std::vector<std::string>());
      store_.apply_pauses(slot);
    });
  }

  void carry_frozen_draws() {
    output_.particles = {};
    std::erase_if(output_.frozen_draws, [&](Ordered<Drawn>& drawn) {
      Figure& figure = drawn.what.figure;
      const Assets& before = old_->assets();
      const Assets& now = new_.assets();
      const auto follow = [&](const auto& old_list, const auto& list, std::uint32_t first) {
        const std::string& name = old_list[figure.sheet - first].name;
        const auto found = std::ranges::find_if(list, [&](const auto& asset) { return asset.name == name; });
        figure.sheet = first + static_cast<std::uint32_t>(found - list.begin());
        return found == list.end() ? nullptr : &*found;
      };
      if (figure.form == Figure::Form::text) return figure.sheet > 0 && follow(before.fonts, now.fonts, 1) == nullptr;
      if (figure.form == Figure::Form::map) {
        const Assets::Map* map = follow(before.maps, now.maps, 0);
        return map == nullptr || figure.frame >= map->layers.size();
      }
      if (figure.form != Figure::Form::sprite) return false;
      const Sheet* sheet = follow(before.sheets, now.sheets, 0);
      return sheet == nullptr || figure.frame >= sheet->frame_count;
    });
  }

  /// Systems are C++ and may hold state, so those that were running go on.
  void carry_systems() {
    auto systems = new_.declared().systems;
    for (auto& system : systems) {
      const auto running = std::ranges::find(store_.systems, system.name, &DeclaredSystem::name);
      if (running != store_.systems.end()) system = std::move(*running);
    }
    store_.systems = std::move(systems);
  }

  void revive(Casualty& casualty) {
    Blueprint& blueprint = casualty.blueprint;
    const Kind* kind = new_.find_kind(blueprint.kind->name);
    const bool orphaned = blueprint.linked && store_.population.find(casualty.parent) == no_slot;
    const bool no_room = store_.population.living() >= store_.limits().population;
    if (kind == nullptr || orphaned || no_room || store_.population.find(blueprint.name) != no_slot) return;
    blueprint.data = carry_data(blueprint.data, *blueprint.kind, *kind);
    blueprint.kind = kind;
    blueprint.scope = carry_scope(blueprint.scope);
    carry_each(blueprint.components, std::identity());
    admit_from_outside(store_, std::move(blueprint), casualty.parent);
  }

  Store& store_;
  Mailroom& mailroom_;
  Scheduler& scheduler_;
  Output& output_;
  std::shared_ptr<const Schema> old_;
  const Schema& new_;
  const Restarts restarts_;
  bool scripts_go_on_ = false;
};

/// Keeps the first, whose systems go on, and those of objects that are alive or have only just gone.
void drop_unused_schemas(Rules& rules, const Store& store) {
  std::map<const RecordType*, std::string> kinds_by_data;
  store.population.each([&](Slot slot) {
    kinds_by_data.try_emplace(&store.objects[slot].data.type(), store.population.kind(slot).name);
  });
  for (const Slot slot : store.departed) {
    kinds_by_data.try_emplace(store.population.kind(slot).data.get(), store.population.kind(slot).name);
  }
  const auto in_use = [&](const std::shared_ptr<const Schema>& schema) {
    return std::ranges::any_of(kinds_by_data, [&](const auto& entry) {
      const Kind* kind = schema->find_kind(entry.second);
      return kind != nullptr && kind->data.get() == entry.first;
    });
  };
  auto& schemas = rules.earlier_schemas;
  const auto unused = std::stable_partition(schemas.begin() + 1, schemas.end(), in_use);
  for (auto schema = unused; schema != schemas.end(); ++schema) rules.keep_records_of(**schema);
  schemas.erase(unused, schemas.end());
}

}  // namespace

void reload(State& state, const std::shared_ptr<const Schema>& schema, const Limits& limits) {
  if (schema->model().revision != state.rules.schema->model().revision) {
    fail("this game began under the rules of an earlier release");
  }
  Reload carrier(state, schema);
  Rules& rules = state.rules;
  rules.earlier_schemas.push_back(std::exchange(rules.schema, schema));
  rules.limits = limits;
  carrier.carry_over();
  drop_unused_schemas(rules, state.store);
}

}  // namespace troupe::detail
