// The second phase of the commit: restarts, then spawns.
#include <troupe/builtins.hpp>

#include "base/fail.hpp"
#include "model/phases.hpp"

namespace troupe::detail {
namespace {

constexpr std::size_t most_restarts = 3;
constexpr Tick restart_window = 600;
constexpr std::size_t most_casualties_kept = 1000;

void admit(State& state, Spawn& spawn, bool with_kinds_components = true) {
  Blueprint& blueprint = spawn.blueprint;
  const Slot slot = RefCodec::slot(spawn.ref);
  state.population.admit(spawn.ref, *blueprint.kind, std::move(blueprint.name));

  Object& object = state.objects[slot];
  Dossier& dossier = state.dossiers[slot];
  object.data = blueprint.data;
  dossier.data_at_birth = std::move(blueprint.data);
  object.epoch = state.tick;
  object.random = spawn.random;
  dossier.parent = spawn.parent;
  dossier.linked = blueprint.linked;
  if (dossier.linked) state.dossiers[RefCodec::slot(spawn.parent)].open_ties().linked_children.insert(spawn.ref);

  if (with_kinds_components) {
    for (const AnyRecord& component : blueprint.kind->components) state.give(slot, component);
  }
  for (const AnyRecord& component : blueprint.components) state.give(slot, component);
  if (!blueprint.tags.empty() || !blueprint.kind->tags.empty()) give_tags(state, slot, std::move(blueprint.tags));
  state.newborn.push_back(slot);
  state.wake(slot);
}

Slot reserve_now(State& state) {
  const Slot slot = state.population.reserve();
  state.take_reservations();
  return slot;
}

/// The object as the last snapshot had it, with the vars that it was born with.
Blueprint successor_of(const State& state, Slot crashed) {
  const Dossier& dossier = state.dossiers[crashed];
  Blueprint blueprint(*state.population[crashed].kind);
  blueprint.data = dossier.data_at_birth;
  blueprint.name = state.population.name(crashed);
  blueprint.linked = dossier.linked;
  if (dossier.ties) blueprint.tags = dossier.ties->tags;
  for (const auto& table : state.tables) {
    const void* published = table ? table->find(crashed, Version::published) : nullptr;
    if (published != nullptr) blueprint.components.emplace_back(RecordView(table->type(), published));
  }
  return blueprint;
}

/// Returns the outcome, for the report.
const char* supervise(State& state, Slot crashed) {
  Dossier& dossier = state.dossiers[crashed];
  const OnCrash policy = state.population[crashed].kind->on_crash;
  if (policy == OnCrash::halt) {
    state.ended = true;
    return "halted";
  }
  if (dossier.killed) return "stopped";

  std::vector<Tick> crash_ticks = dossier.open_ties().crash_ticks;
  std::erase_if(crash_ticks, [&](Tick earlier) { return state.tick - earlier >= restart_window; });
  crash_ticks.push_back(state.tick);
  if (policy == OnCrash::stop || crash_ticks.size() > most_restarts) {
    if (state.casualties.size() == most_casualties_kept) state.casualties.pop_front();
    state.casualties.push_back({successor_of(state, crashed), dossier.parent});
    return "stopped";
  }
  const Ref ref = RefCodec::make(state.tick, Origin::restart, state.population[crashed].birth, 0, reserve_now(state));
  Spawn restart{ref, dossier.parent, state.objects[crashed].random.fork(0), successor_of(state, crashed)};
  admit(state, restart, false);
  state.dossiers[RefCodec::slot(ref)].open_ties().crash_ticks = std::move(crash_ticks);
  return "restarted";
}

/// Clears the way for a spawn. Returns why it is refused, or null.
const char* refusal(State& state, const Blueprint& blueprint) {
  const Slot holder = blueprint.name.empty() ? no_slot : state.population.find(blueprint.name);
  if (holder != no_slot && !blueprint.replace) return "taken";
  if (holder != no_slot) replace(state, holder);
  return state.population.living() >= state.limits.population ? "limit" : nullptr;
}

void settle_spawn(State& state, Spawn& spawn) {
  const auto orphaned = [&] { return spawn.blueprint.linked && state.population.find(spawn.parent) == no_slot; };
  const char* reason = orphaned() ? nullptr : refusal(state, spawn.blueprint);
  if (reason == nullptr && !orphaned()) return admit(state, spawn);
  if (reason != nullptr) {
    post_notice(state, spawn.parent, spawn_failed_rank, SpawnFailed{spawn.blueprint.name, spawn.ref, reason});
  }
  state.population.vacate(RefCodec::slot(spawn.ref));
}

}  // namespace

void give_tags(State& state, Slot slot, std::vector<std::string> extra) {
  const std::vector<std::string>& inherited = state.population[slot].kind->tags;
  std::ranges::sort(extra);
  extra.erase(std::unique(extra.begin(), extra.end()), extra.end());
  std::erase_if(extra, [&](const std::string& tag) { return std::ranges::find(inherited, tag) != inherited.end(); });
  if (!extra.empty()) state.dossiers[slot].open_ties().tags = std::move(extra);
  state.each_tag(slot, [&](const std::string& tag) { state.tags.join(tag, state.population[slot].birth, slot); });
}

void settle_restarts(State& state) {
  for (auto* entry : state.gather(&Lane::crashes)) {
    auto& [slot, crash] = entry->what;
    crash.outcome = supervise(state, slot);
    state.output.crashes.push_back(std::move(crash));
    ++state.lanes.front()->totals.crashes;
  }
}

void settle_spawns(State& state) {
  const auto fetch_request = [](const auto* entry) { prefetch(entry, sizeof *entry + cache_line - 1); };
  const auto fetch_place = [&](const auto* entry) {
    state.fetch_ahead(RefCodec::slot(entry->what.ref));
    state.population.fetch_ahead(entry->what.blueprint.name);
    for (const AnyRecord& component : entry->what.blueprint.kind->components) {
      state.table(component.type()).fetch_ahead(RefCodec::slot(entry->what.ref), Version::draft);
    }
  };
  each_with_prefetch(
      state.gather(&Lane::spawns), [&](auto* entry) { settle_spawn(state, entry->what); }, fetch_request, fetch_place);
}

Ref admit_from_outside(State& state, Blueprint blueprint, Ref parent) {
  if (blueprint.replace) fail("only an object can replace another");
  if (blueprint.linked && state.population.find(parent) == no_slot) fail("a linked object needs a living parent");
  if (const char* reason = refusal(state, blueprint)) {
    if (reason == std::string_view("taken")) fail("the name '{}' is taken", blueprint.name);
    fail("too many objects; the limit (population) is {}", state.limits.population);
  }
  const Birth birth = state.population.births() + 1;
  const Slot slot = reserve_now(state);
  // Going by the name lets a scene gain objects without changing the luck of those that it had.
  const Random random = Random(state.options.seed).fork(blueprint.name.empty() ? birth : hash_of(blueprint.name));
  Spawn spawn{RefCodec::make(state.tick, Origin::outside, birth, 0, slot), parent, random.fork(state.tick),
              std::move(blueprint)};
  admit(state, spawn);
  state.newborn.clear();
  state.whereabouts.forget();
  apply_pauses(state, slot);
  for (const AnyRecord& component : spawn.blueprint.kind->components) state.table(component.type()).publish_row(slot);
  for (const AnyRecord& component : spawn.blueprint.components) state.table(component.type()).publish_row(slot);
  return spawn.ref;
}

}  // namespace troupe::detail
