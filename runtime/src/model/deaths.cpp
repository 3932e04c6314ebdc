// The first phase of the commit: who goes, and who hears of it.
#include <troupe/builtins.hpp>

#include "model/phases.hpp"

namespace troupe::detail {
namespace {

void retire(State& state, Slot slot, Fate fate) {
  Dossier& dossier = state.dossiers[slot];
  dossier.fate = std::min(dossier.fate, fate);
  dossier.killed = dossier.killed || fate == Fate::killed;
  if (!state.population.alive(slot)) return;
  state.population.retire(slot);
  state.due[slot] = forever;
  state.departed.push_back(slot);
}

/// The list grows as it is read, which is how grandchildren are reached.
void kill_linked_children(State& state, std::size_t first_departed) {
  for (std::size_t next = first_departed; next < state.departed.size(); ++next) {
    const auto& ties = state.dossiers[state.departed[next]].ties;
    if (!ties) continue;
    for (const Ref child : ties->linked_children) {
      if (state.dossiers[RefCodec::slot(child)].fate == Fate::replaced) continue;
      // A child of this very commit counts as never born.
      const bool unborn = RefCodec::tick(child) == state.tick && RefCodec::origin(child) != Origin::outside;
      retire(state, RefCodec::slot(child), unborn ? Fate::missing : Fate::killed);
    }
  }
}

void unlink_from_parent(State& state, Slot child) {
  const Slot parent = state.population.find(state.dossiers[child].parent);
  if (parent != no_slot) state.dossiers[parent].ties->linked_children.erase(state.population.ref(child));
}

void bury(State& state, Slot slot) {
  Object& object = state.objects[slot];
  state.each_tag(slot, [&](const std::string& tag) { state.tags.leave(tag, state.population); });
  if (state.dossiers[slot].linked) unlink_from_parent(state, slot);
  object.agenda.reset();  // A sequence's locals may refer to the data, so they go first.
  std::destroy_at(&object);
  std::construct_at(&object);
  state.dossiers[slot] = {};
}

}  // namespace

std::string_view describe(Fate fate) {
  constexpr std::array names{"crashed", "died", "killed", "replaced", "missing"};
  return names.at(static_cast<std::size_t>(fate));
}

void settle_deaths(State& state) {
  each_with_prefetch(
      state.gather(&Lane::endings), [&](const auto* ending) { retire(state, ending->what.slot, ending->what.fate); },
      [&](const auto* ending) { state.fetch_ahead(ending->what.slot); },
      [&](const auto* ending) { state.population.fetch_ahead(state.population[ending->what.slot].name); });
  kill_linked_children(state, 0);
}

void replace(State& state, Slot holder) {
  retire(state, holder, Fate::replaced);
  kill_linked_children(state, state.departed.size() - 1);
}

void tell_watchers(State& state) {
  for (const Slot slot : state.departed) {
    const Dossier& dossier = state.dossiers[slot];
    if (!dossier.ties || dossier.ties->watchers.empty()) continue;
    const Down notice{state.population.name(slot), state.population.ref(slot), std::string(describe(dossier.fate))};
    for (const Ref watcher : dossier.ties->watchers) post_notice(state, watcher, down_rank, notice);
  }
}

void bury_departed(State& state) {
  for (const auto& table : state.tables) {
    if (!table || !table->in_use()) continue;
    for (const Slot slot : state.departed) {
      if (table->remove(slot)) table->roster().note_leaver();
    }
  }
  each_with_prefetch(
      state.departed, [&](Slot slot) { bury(state, slot); }, [&](Slot slot) { state.fetch_ahead(slot); });
  each_with_prefetch(
      state.departed_earlier, [&](Slot slot) { state.population.vacate(slot); },
      [&](Slot slot) { state.population.fetch_ahead(slot); });
  state.departed_earlier.swap(state.departed);
  state.departed.clear();
}

}  // namespace troupe::detail
