// Who comes: the successors of the crashed, and then what was spawned.
#include <troupe/builtins.hpp>

#include "base/fail.hpp"
#include "commit/phases.hpp"
#include "store/hash.hpp"

namespace troupe::detail {
namespace {

constexpr std::size_t most_restarts = 3;
constexpr Tick restart_window = 600;
constexpr std::size_t most_casualties_kept = 1000;

Slot admit(Store& store, Spawn& spawn, bool with_kinds_components = true) {
  Blueprint& blueprint = spawn.blueprint;
  const Slot slot = RefCodec::slot(spawn.ref);
  store.population.admit(spawn.ref, *blueprint.kind, std::move(blueprint.name));

  Object& object = store.objects[slot];
  Lifecycle& life = store.lifecycles[slot];
  object.data = blueprint.data;
  life.data_at_birth = std::move(blueprint.data);
  object.epoch = store.tick;
  object.random = spawn.random;
  life.parent = spawn.parent;
  life.linked = blueprint.linked;
  const std::uint16_t kinds_scope = blueprint.kind->behaviours.back().scope;
  life.scope = kinds_scope != 0 ? kinds_scope : blueprint.scope;
  if (life.linked) opened(store.lifecycles[RefCodec::slot(spawn.parent)].links).linked_children.insert(spawn.ref);

  if (with_kinds_components) {
    for (const AnyRecord& component : blueprint.kind->components) store.give(slot, component);
  }
  for (const AnyRecord& component : blueprint.components) store.give(slot, component);
  if (!blueprint.tags.empty() || !blueprint.kind->tags.empty()) store.give_tags(slot, std::move(blueprint.tags));
  store.woken.push_back(slot);
  return slot;
}

Slot take_slot(Store& store) {
  const Slot slot = store.population.free_slot(0);
  store.take_free_slots(1);
  return slot;
}

/// The object as the last snapshot had it, with the vars that it was born with.
Blueprint successor_of(const Store& store, Slot crashed) {
  const Lifecycle& life = store.lifecycles[crashed];
  Blueprint blueprint(store.population.kind(crashed));
  blueprint.data = life.data_at_birth;
  blueprint.name = store.population.name(crashed);
  blueprint.linked = life.linked;
  blueprint.scope = life.scope;
  if (life.links) blueprint.tags = life.links->tags;
  store.components.each_of(crashed, [&](RecordView component) { blueprint.components.emplace_back(component); });
  return blueprint;
}

/// Returns the outcome, for the report.
const char* supervise(Store& store, Slot crashed, Changes& changes) {
  Lifecycle& life = store.lifecycles[crashed];
  const OnCrash policy = store.population.kind(crashed).on_crash;
  if (policy == OnCrash::halt) {
    store.ended = true;
    return "halted";
  }
  if (life.killed) return "stopped";

  std::vector<Tick> crash_ticks = opened(life.links).crash_ticks;
  std::erase_if(crash_ticks, [&](Tick earlier) { return store.tick - earlier >= restart_window; });
  crash_ticks.push_back(store.tick);
  if (policy == OnCrash::stop || crash_ticks.size() > most_restarts) {
    if (store.casualties.size() == most_casualties_kept) store.casualties.pop_front();
    store.casualties.push_back({successor_of(store, crashed), life.parent});
    return "stopped";
  }
  const Ref ref = RefCodec::make(store.tick, Origin::restart, store.population.birth(crashed), 0, take_slot(store));
  Spawn restart{ref, life.parent, store.objects[crashed].random.fork(0), successor_of(store, crashed)};
  const Slot slot = changes.newborn.emplace_back(admit(store, restart, false));
  opened(store.lifecycles[slot].links).crash_ticks = std::move(crash_ticks);
  return "restarted";
}

Slot holder_of_name(const Store& store, const Blueprint& blueprint) {
  return blueprint.name.empty() ? no_slot : store.population.find(blueprint.name);
}

bool is_full(const Store& store) { return store.population.living() >= store.limits().population; }

/// Clears the way for a spawn. Returns why it is refused, or null.
const char* refusal(Store& store, const Blueprint& blueprint, Changes& changes) {
  const Slot holder = holder_of_name(store, blueprint);
  if (holder != no_slot && !blueprint.replace) return "taken";
  if (holder != no_slot) replace(store, holder, changes);
  return is_full(store) ? "limit" : nullptr;
}

void settle_spawn(Store& store, Spawn& spawn, Changes& changes) {
  const auto orphaned = [&] { return spawn.blueprint.linked && store.population.find(spawn.parent) == no_slot; };
  const char* reason = orphaned() ? nullptr : refusal(store, spawn.blueprint, changes);
  if (reason == nullptr && !orphaned()) return changes.newborn.push_back(admit(store, spawn));
  if (reason != nullptr) {
    changes.notices.push_back(
        {spawn.parent, NoticeRank::spawn_failed, SpawnFailed{spawn.blueprint.name, spawn.ref, reason}});
  }
  store.population.vacate(RefCodec::slot(spawn.ref));
}

}  // namespace

void settle_restarts(Store& store, Scratch& scratch, Changes& changes, std::vector<Crash>& reports) {
  for (auto* entry : scratch.gather<Crashed>()) {
    auto& [slot, crash] = entry->what;
    crash.outcome = supervise(store, slot, changes);
    reports.push_back(std::move(crash));
    ++store.totals.crashes;
  }
}

void settle_spawns(Store& store, Scratch& scratch, Changes& changes) {
  store.each_in_slot(
      scratch.gather<Spawn>(), [](const auto* entry) { return RefCodec::slot(entry->what.ref); },
      [&](auto* entry) { settle_spawn(store, entry->what, changes); },
      [&](const auto* entry) { store.population.fetch_ahead(entry->what.blueprint.name); });
}

Ref admit_from_outside(Store& store, Blueprint blueprint, Ref parent) {
  if (blueprint.replace) fail("only an object can replace another");
  if (blueprint.linked && store.population.find(parent) == no_slot) fail("a linked object needs a living parent");
  if (holder_of_name(store, blueprint) != no_slot) fail("the name '{}' is taken", blueprint.name);
  if (is_full(store)) fail("too many objects; the limit (population) is {}", store.limits().population);
  const Birth birth = store.population.births() + 1;
  // Going by the name lets a scene gain objects without changing the luck of those that it had.
  const Random random = Random(store.rules.seed).fork(blueprint.name.empty() ? birth : hash_of(blueprint.name));
  Spawn spawn{RefCodec::make(store.tick, Origin::outside, birth, 0, take_slot(store)), parent, random.fork(store.tick),
              std::move(blueprint)};
  const Slot slot = admit(store, spawn);
  store.spatial_index.forget();
  store.note_change(slot);
  store.apply_pauses(slot);
  for (const auto& given :
       {std::span(spawn.blueprint.kind->components), std::span(std::as_const(spawn.blueprint.components))}) {
    for (const AnyRecord& component : given) store.components[component.type()].publish_row(slot);
  }
  return spawn.ref;
}

}  // namespace troupe::detail
