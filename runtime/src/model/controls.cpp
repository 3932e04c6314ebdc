// The third phase of the commit: watches and pauses.
#include <troupe/builtins.hpp>

#include "model/phases.hpp"

namespace troupe::detail {
namespace {

/// Returns false if the watcher was there already.
bool add_watcher(State& state, Slot watched, Ref watcher) {
  Ties& ties = state.dossiers[watched].open_ties();
  // Watchers that have gone are swept out now and then, or a long-lived object would collect them for ever.
  if (ties.watchers.size() > 2 * ties.watchers_after_sweep) {
    std::erase_if(ties.watchers, [&](Ref earlier) { return state.population.find(earlier) == no_slot; });
    ties.watchers_after_sweep = ties.watchers.size();
  }
  return ties.watchers.insert(watcher).second;
}

void watch(State& state, Slot by, const Destination& target) {
  const Population& population = state.population;
  if (!population.alive(by)) return;
  const Ref watcher = population.ref(by);
  const Slot slot = target.by_name ? population.find(target.name) : population.recall(target.ref);
  if (slot == no_slot) return post_notice(state, watcher, down_rank, Down{target.name, target.ref, "missing"});

  // Only an object that goes in this very commit still has a fate.
  const Fate fate = state.dossiers[slot].fate;
  if (population.alive(slot) || fate != Fate::missing) {
    if (!add_watcher(state, slot, watcher) || population.alive(slot)) return;
  }
  post_notice(state, watcher, down_rank, Down{population.name(slot), target.ref, std::string(describe(fate))});
}

}  // namespace

void apply_pauses(State& state, Slot slot) {
  bool held = false;
  state.each_tag(slot, [&](const std::string& tag) { held = held || state.tags.paused(tag); });
  if (held == (state.population.status(slot) == Status::paused)) return;
  state.population.set_paused(slot, held);
  // Together the two halves move the epoch on by the length of the pause.
  state.objects[slot].epoch += held ? -state.tick : state.tick;
  if (held) {
    state.due[slot] = forever;
  } else {
    state.wake(slot);
  }
}

void settle_controls(State& state) {
  std::set<std::string_view> touched_tags;
  for (const auto* entry : state.gather(&Lane::controls)) {
    const auto& [verb, by, target] = entry->what;
    if (verb == Control::Verb::watch) {
      watch(state, by, target);
    } else if (verb == Control::Verb::quit) {
      state.ended = true;
    } else {
      state.tags.set_paused(target.name, verb == Control::Verb::pause);
      touched_tags.insert(target.name);
    }
  }
  for (const std::string_view tag : touched_tags) {
    const Roster* members = state.tags.members(tag);
    if (members != nullptr) state.population.each(*members, [&](Slot slot) { apply_pauses(state, slot); });
  }
  if (!state.tags.any_paused()) return;
  for (const Slot slot : state.newborn) {
    if (state.population.alive(slot)) apply_pauses(state, slot);
  }
}

}  // namespace troupe::detail
