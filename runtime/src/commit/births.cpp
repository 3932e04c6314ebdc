// Who comes: the successors of the crashed, and then what was spawned. Each is first made whole in its slot, where
// nobody can see it, and then admitted or turned away. Only that second step depends on order.
#include <troupe/builtins.hpp>

#include "base/fail.hpp"
#include "base/sorting.hpp"
#include "commit/phases.hpp"
#include "store/hash.hpp"

namespace troupe::detail {
namespace {

constexpr std::size_t most_restarts = 3;
constexpr Tick restart_window = 600;
constexpr std::size_t most_casualties_kept = 1000;

/// Visits the components that the object is born with. Of two of a type, the later counts.
template <class Visit>
void each_component(const Spawn& spawn, Visit visit) {
  // A successor has just those that the crashed one had.
  if (RefCodec::origin(spawn.ref) != Origin::restart) std::ranges::for_each(spawn.blueprint.kind->components, visit);
  std::ranges::for_each(spawn.blueprint.components, visit);
}

/// Any thread, as is the next.
void fill_slot(Store& store, Spawn& spawn) {
  Blueprint& blueprint = spawn.blueprint;
  const Slot slot = spawn.slot();
  store.population.prepare(spawn.ref, *blueprint.kind, blueprint.name);

  Object& object = store.objects[slot];
  Lifecycle& life = store.lifecycles[slot];
  object.data = blueprint.data;
  store.beginnings[slot] = {std::move(blueprint.data), spawn.parent};
  object.epoch = store.tick;
  object.random = spawn.random;
  life.linked = life.tied = blueprint.linked;
  const std::uint16_t kinds_scope = blueprint.kind->behaviours.back().scope;
  life.scope = kinds_scope != 0 ? kinds_scope : blueprint.scope;
}

void fetch_rows_ahead(const Store& store, const Spawn& spawn) {
  each_component(spawn, [&](const AnyRecord& given) { store.components[given.type()].fetch_ahead(spawn.slot()); });
}

void fill_rows(Store& store, const Spawn& spawn) {
  each_component(spawn,
                 [&](const AnyRecord& given) { store.components[given.type()].put(spawn.slot(), given.data()); });
}

[[gnu::noinline]] void make_ties(Store& store, Spawn& spawn) {
  Blueprint& blueprint = spawn.blueprint;
  if (blueprint.linked) store.open_links(RefCodec::slot(spawn.parent)).linked_children.insert(spawn.ref);
  store.give_tags(spawn.slot(), std::move(blueprint.tags));
}

bool has_ties(const Blueprint& blueprint) {
  return blueprint.linked || !blueprint.tags.empty() || !blueprint.kind->tags.empty();
}

Slot admit(Store& store, Spawn& spawn) {
  store.population.admit(spawn.slot());
  if (has_ties(spawn.blueprint)) make_ties(store, spawn);
  return spawn.slot();
}

[[gnu::noinline]] void turn_away(Store& store, const Spawn& spawn, const char* reason, Changes& changes) {
  if (reason != nullptr) {
    changes.notices.push_back(
        {spawn.parent, NoticeRank::spawn_failed, SpawnFailed{spawn.blueprint.name, spawn.ref, reason}});
  }
  each_component(spawn, [&](const AnyRecord& given) { store.components[given.type()].remove(spawn.slot()); });
  store.clear(spawn.slot());
  store.population.release_name(spawn.slot());
  store.population.vacate(spawn.slot());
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
  blueprint.data = store.beginnings[crashed].data;
  blueprint.name = store.population.name(crashed);
  blueprint.linked = life.linked;
  blueprint.scope = life.scope;
  if (const Links* links = store.links.find(crashed)) blueprint.tags = links->tags;
  store.components.each_of(crashed, [&](RecordView component) { blueprint.components.emplace_back(component); });
  return blueprint;
}

/// Returns the outcome, for the report.
const char* supervise(Store& store, Slot crashed, Changes& changes) {
  const Ref parent = store.beginnings[crashed].parent;
  const OnCrash policy = store.population.kind(crashed).on_crash;
  if (policy == OnCrash::halt) {
    store.ended = true;
    return "halted";
  }
  if (store.lifecycles[crashed].killed) return "stopped";

  std::vector<Tick> crash_ticks = store.open_links(crashed).crash_ticks;
  std::erase_if(crash_ticks, [&](Tick earlier) { return store.tick - earlier >= restart_window; });
  crash_ticks.push_back(store.tick);
  if (policy == OnCrash::stop || crash_ticks.size() > most_restarts) {
    if (store.casualties.size() == most_casualties_kept) store.casualties.pop_front();
    store.casualties.push_back({successor_of(store, crashed), parent});
    return "stopped";
  }
  const Ref ref = RefCodec::make(store.tick, Origin::restart, store.population.birth(crashed), 0, take_slot(store));
  Spawn restart{ref, parent, store.objects[crashed].random.fork(0), successor_of(store, crashed)};
  fill_slot(store, restart);
  fill_rows(store, restart);
  const Slot slot = changes.newborn.emplace_back(admit(store, restart));
  store.open_links(slot).crash_ticks = std::move(crash_ticks);
  return "restarted";
}

bool is_full(const Store& store) { return store.population.living() >= store.limits().population; }

/// Clears the way for a spawn. Returns why it is refused, or null.
const char* refusal(Store& store, const Spawn& spawn, Changes& changes) {
  const Slot holder = store.population.rival_of(spawn.slot());
  if (holder != no_slot && !spawn.blueprint.replace) return "taken";
  if (holder != no_slot) replace(store, holder, changes);
  return is_full(store) ? "limit" : nullptr;
}

[[gnu::noinline]] void settle_spawn(Store& store, Spawn& spawn, Changes& changes) {
  const auto orphaned = [&] { return spawn.blueprint.linked && store.population.find(spawn.parent) == no_slot; };
  const char* reason = orphaned() ? nullptr : refusal(store, spawn, changes);
  if (reason != nullptr || orphaned()) return turn_away(store, spawn, reason, changes);
  changes.newborn.push_back(admit(store, spawn));
}

/// As much of a spawn as it takes to admit most of them. The rest of it may lie in another core's cache.
struct Applicant {
  std::uint32_t slot : slot_bits;
  std::uint32_t has_ties : 1;
  std::uint32_t place;  ///< In the list of spawns.
};
using Spawns = std::span<Ordered<Spawn>* const>;

/// Returns them in order.
std::vector<Keyed<Applicant>> prepare_all(Store& store, Spawns spawns, const Crew& crew) {
  constexpr std::size_t load_of_a_birth = 100;
  std::vector<Keyed<Applicant>> applicants(spawns.size());
  std::vector<Slot> slots(spawns.size());
  crew.share(spawns, spawns.size() * load_of_a_birth, [&](Spawns run, std::size_t /*thread*/) {
    const auto fill = [&](auto* entry) {
      fill_slot(store, entry->what);
      fetch_rows_ahead(store, entry->what);
    };
    each_with_prefetch(
        run, fill, [](auto* entry) { prefetch(entry, sizeof *entry); },
        [&](auto* entry) { store.fetch_ahead(entry->what.slot()), store.population.fetch_ahead(entry->what.slot()); });
    // This is a loop of its own, as a new row waits for every write before it.
    for (auto place = std::uint32_t(run.data() - spawns.data()); const Ordered<Spawn>* entry : run) {
      fill_rows(store, entry->what);
      slots[place] = entry->what.slot();
      applicants[place] = {entry->order, {slots[place], has_ties(entry->what.blueprint), place}};
      ++place;
    }
  });
  store.population.reserve_names(slots, crew);
  sort_by_key(applicants);
  return applicants;
}

[[gnu::noinline, gnu::flatten]] void settle_in_order(Store& store, std::span<const Keyed<Applicant>> applicants,
                                                     Spawns spawns, Changes& changes) {
  Population& population = store.population;
  const auto settle = [&](const Keyed<Applicant>& next) {
    const Slot slot = next.item.slot;
    if (next.item.has_ties || is_full(store) || population.rival_of(slot) != no_slot) {
      return settle_spawn(store, spawns[next.item.place]->what, changes);
    }
    population.admit(slot);
    changes.newborn.push_back(slot);
  };
  each_with_prefetch(applicants, settle, [&](const auto& next) { population.fetch_for_admission(next.item.slot); });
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

void settle_spawns(Store& store, Scratch& scratch, Changes& changes, const Crew& crew) {
  // With the logs end to end, each tends to go to the thread that wrote it.
  const auto spawns = scratch.gather_unsorted<Spawn>();
  settle_in_order(store, prepare_all(store, spawns, crew), spawns, changes);
  store.woken.insert(store.woken.end(), changes.newborn.begin(), changes.newborn.end());
}

Ref admit_from_outside(Store& store, Blueprint blueprint, Ref parent) {
  if (blueprint.replace) fail("only an object can replace another");
  if (blueprint.linked && store.population.find(parent) == no_slot) fail("a linked object needs a living parent");
  if (store.population.find(blueprint.name) != no_slot) fail("the name '{}' is taken", blueprint.name);
  if (is_full(store)) fail("too many objects; the limit (population) is {}", store.limits().population);
  const Birth birth = store.population.births() + 1;
  // Going by the name lets a scene gain objects without changing the luck of those that it had.
  const Random random = Random(store.rules.seed).fork(blueprint.name.empty() ? birth : hash_of(blueprint.name));
  Spawn spawn{RefCodec::make(store.tick, Origin::outside, birth, 0, take_slot(store)), parent, random.fork(store.tick),
              std::move(blueprint)};
  fill_slot(store, spawn);
  fill_rows(store, spawn);
  const Slot slot = admit(store, spawn);
  store.woken.push_back(slot);
  store.spatial_index.forget();
  store.note_change(slot);
  store.apply_pauses(slot);
  each_component(spawn, [&](const AnyRecord& given) {
    Table& table = store.components[given.type()];
    table.enrol(birth, slot);
    table.publish_row(slot);
  });
  return spawn.ref;
}

}  // namespace troupe::detail
