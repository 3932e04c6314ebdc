#include "checkpoint/checkpoint.hpp"

#include "base/fail.hpp"
#include "checkpoint/copies.hpp"
#include "records/fields.hpp"

namespace troupe::detail {
namespace {

constexpr std::string_view is_in_coroutine = "it waits in a C++ coroutine; write its sequence in stages instead";

std::string cannot_copy(const Population& population, Slot slot, std::string_view why) {
  return fmt::format("'{}' ({}) cannot be copied: {}", population.name(slot), population.kind(slot).name, why);
}

/// These two throw Error, naming whose copy has thrown.
void copy_objects(const Population& population, const auto& objects, const auto& beginnings, CopyFor purpose,
                  Checkpoint& to) {
  to.objects.reserve(population.slots());
  to.beginnings.reserve(population.slots());
  try {
    for (Slot slot = 0; slot < population.slots(); ++slot) {
      to.objects.push_back(copy_of(objects[slot], purpose));
      to.beginnings.push_back(beginnings[slot]);
    }
  } catch (...) {
    fail("{}", cannot_copy(population, Slot(to.beginnings.size()), current_problem({}).message));
  }
}

void copy_systems(const std::vector<DeclaredSystem>& systems, Checkpoint& to) {
  try {
    for (const DeclaredSystem& system : systems) to.systems.push_back(system);
  } catch (...) {
    fail("the system '{}' cannot be copied: {}", systems[to.systems.size()].name, current_problem({}).message);
  }
}

void refuse_the_uncopyable(const Store& store) {
  constexpr std::string_view why = "it is declared uncopyable";
  for (const std::string& name : store.schema().declared().uncopyable) {
    if (std::ranges::count(store.systems, name, &DeclaredSystem::name) > 0) {
      fail("the system '{}' cannot be copied: {}", name, why);
    }
    store.population.each([&](Slot slot) {
      const auto is_named = [&](const Behaviour& behaviour) { return behaviour.declared->name == name; };
      if (std::ranges::none_of(store.population.kind(slot).behaviours, is_named)) return;
      fail("{}", cannot_copy(store.population, slot, why));
    });
  }
}

void pin_coroutines(const Store& store, Checkpoint& checkpoint) {
  for (Slot slot = 0; slot < checkpoint.objects.size(); ++slot) {
    Pending* copy = checkpoint.objects[slot].pending.get();
    if (copy == nullptr) continue;
    const Pending& original = *store.objects[slot].pending;
    bool whole = true;
    each_pair_of_sequences(original, *copy, [&](const SequenceState& one, const SequenceState& other) {
      whole = whole && (other.routine || !one.routine);
    });
    if (whole) continue;
    if (original.seal == 0) original.seal = new_identity();
    copy->seal = original.seal;
    checkpoint.pinned.push_back(slot);
  }
}

void refuse_if_inexact(const State& state, const Checkpoint& checkpoint) {
  if (checkpoint.world != state.identity) fail("this checkpoint is of another world");
  if (!checkpoint.refusal.empty()) fail("{}", checkpoint.refusal);
  for (const Slot slot : checkpoint.pinned) {
    const Pending* now = state.store.objects[slot].pending.get();
    if (now != nullptr && now->seal == checkpoint.objects[slot].pending->seal) continue;
    const Population& population = checkpoint.ledger.population;
    fail_at(population.kind(slot).where, "{}", cannot_copy(population, slot, is_in_coroutine));
  }
}

/// A pinned object's frames point at its struct, so that stays where it is. It has had no turn in which to change.
void put_back_objects(Store& store, Checkpoint& copies, const std::vector<Slot>& pinned) {
  auto next_pinned = pinned.begin();
  for (Slot slot = 0; slot < std::max(store.population.slots(), copies.objects.size()); ++slot) {
    Object copy = slot < copies.objects.size() ? std::move(copies.objects[slot]) : Object();
    Object& object = store.objects[slot];
    const bool is_pinned = next_pinned != pinned.end() && *next_pinned == slot;
    if (is_pinned) {
      ++next_pinned;
      each_pair_of_sequences(*object.pending, *copy.pending, [](SequenceState& from, SequenceState& to) {
        if (!to.routine) to.routine = std::move(from.routine);
      });
    }
    object.pending = std::move(copy.pending);
    object.script = std::move(copy.script);
    object.epoch = copy.epoch;
    object.random = copy.random;
    if (!is_pinned) object.data = std::move(copy.data);
    store.beginnings[slot] = slot < copies.beginnings.size() ? std::move(copies.beginnings[slot]) : Beginning();
  }
}

/// Whoever looks on may still hold a record of the time that is left behind.
Rules rules_after_restore(const Rules& now, const Rules& then) {
  Rules rules = then;
  rules.earlier_records.insert(now.earlier_records.begin(), now.earlier_records.end());
  if (now.schema == then.schema) return rules;
  rules.keep_records_of(*now.schema);
  for (const auto& schema : now.earlier_schemas) rules.keep_records_of(*schema);
  return rules;
}

Int guess_bytes(const Object& object) {
  constexpr Int of_a_slot = sizeof(Object) + sizeof(Beginning) + 128;
  constexpr Int of_a_script = 256;
  Int bytes = of_a_slot + (object.data ? 2 * footprint(object.data) : 0) + (object.script ? of_a_script : 0);
  if (!object.pending) return bytes;
  object.pending->each_sequence([&](const auto&...) { bytes += 2 * sizeof(Fork); });
  if (object.timers() == nullptr) return bytes;
  object.timers()->each([&](const RunningTimer& timer) { bytes += Int{2 * sizeof timer} + footprint(timer.message); });
  return bytes;
}

Int guess_bytes(const Checkpoint& checkpoint) {
  constexpr Int of_an_empty_world = 32 << 10;
  const Output& output = checkpoint.output;
  Int bytes = of_an_empty_world + checkpoint.mailroom.bytes() + std::ssize(output.last_tick.printed) +
              Int{sizeof(Drawn)} * (std::ssize(output.last_tick.render.figures) + std::ssize(output.frozen_draws));
  for (const Object& object : checkpoint.objects) bytes += guess_bytes(object);
  for (const Table::Image& table : checkpoint.tables) bytes += table.bytes();
  for (const DeclaredSystem& system : checkpoint.systems) {
    if (system.bytes != nullptr) bytes += system.bytes(system.function);
  }
  return bytes + checkpoint.ledger.saved.bytes();
}

}  // namespace

Int Checkpoint::bytes() const {
  if (bytes_beside_scripts == 0) bytes_beside_scripts = guess_bytes(*this);
  Int bytes = bytes_beside_scripts;
  for (const auto& vm : scheduler.vms) bytes += vm.second->bytes();
  return bytes;
}

std::shared_ptr<const Checkpoint> take_checkpoint(const State& state, Executor& executor) {
  const Store& store = state.store;
  auto checkpoint = std::make_shared<Checkpoint>();
  checkpoint->world = state.identity;
  checkpoint->rules = state.rules;
  checkpoint->ledger.tick = store.tick;
  try {
    refuse_the_uncopyable(store);
    checkpoint->scheduler = state.scheduler.save(Crew(executor, state.scratch.grain));
    copy_objects(store.population, store.objects, store.beginnings, CopyFor::checkpoint, *checkpoint);
    copy_systems(store.systems, *checkpoint);
    checkpoint->ledger = store;
  } catch (...) {
    checkpoint->refusal = current_problem({}).message;
    return checkpoint;
  }
  pin_coroutines(store, *checkpoint);
  store.components.each([&](const Table& table) { checkpoint->tables.push_back(table.save()); });
  checkpoint->mailroom = state.mailroom.save(store.schema(), store.population);
  checkpoint->output = state.output;
  return checkpoint;
}

std::string obstacle_to(const Checkpoint& checkpoint) {
  if (checkpoint.pinned.empty()) return checkpoint.refusal;
  return cannot_copy(checkpoint.ledger.population, checkpoint.pinned.front(), is_in_coroutine);
}

void restore(State& state, const Checkpoint& checkpoint, Executor& executor) {
  refuse_if_inexact(state, checkpoint);
  // A copy of the author's own struct may throw, so those are made before anything is changed.
  Checkpoint copies;
  copy_objects(checkpoint.ledger.population, checkpoint.objects, checkpoint.beginnings, CopyFor::restore, copies);
  copy_systems(checkpoint.systems, copies);
  copies.ledger = checkpoint.ledger;

  // The rules and the VMs that go must outlast the objects that go.
  const Rules former_rules = std::exchange(state.rules, rules_after_restore(state.rules, checkpoint.rules));
  const auto former_vms = state.scheduler.restore(checkpoint.scheduler, Crew(executor, state.scratch.grain));
  Store& store = state.store;
  put_back_objects(store, copies, checkpoint.pinned);
  static_cast<Ledger&>(store) = std::move(copies.ledger);
  store.systems = std::move(copies.systems);
  if (former_rules.schema != state.rules.schema) store.components = Components(store.schema());
  store.components.grow_to(store.population.slots());
  store.components.each([](Table& table) { table.clear(); });
  for (const Table::Image& table : checkpoint.tables) store.components[*table.type].restore(table);
  store.spatial_index.forget();
  state.mailroom.restore(checkpoint.mailroom);
  state.output = checkpoint.output;
  ++state.restores;
}

Ref ref_after_restore(const Population& population, Ref ref) {
  if (!ref || population.recall(ref) != no_slot) return ref;
  for (Slot slot = 0; slot < population.slots(); ++slot) {
    if (RefCodec::digest(population.ref(slot)) == RefCodec::digest(ref)) return population.ref(slot);
  }
  return ref;
}

void mend_refs_after_restore(const Population& population, AnyRecord& record) {
  const auto mend = [&](Ref& ref) { ref = ref_after_restore(population, ref); };
  for (const Field& field : record.type().fields()) {
    if (field.type == FieldType::ref) mend(member<Ref>(field, record.data()));
    if (field.type == list_type(FieldType::ref))
      std::ranges::for_each(member<std::vector<Ref>>(field, record.data()), mend);
  }
}

}  // namespace troupe::detail
