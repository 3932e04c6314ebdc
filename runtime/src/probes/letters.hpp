// What probes can learn of a commit's mail at Phase::output. The world's thread only.
#pragma once

#include "tick/state.hpp"

namespace troupe::detail {

/// Visits each letter of this tick that reached nobody, with the name that it was meant for, in order of sending.
/// Those that reached an inbox and were never read are logged as bounces.
template <class Visit>
void each_lost_letter(const Store& store, const Scratch& scratch, Visit visit) {
  for (auto* entry : scratch.gather<UnresolvedLetter>()) {
    auto& [letter, to] = entry->what;
    if (store.population.find(to.address()) != no_slot) continue;
    visit(letter, to.by_name ? to.name : Snapshot(store).name(to.ref));
  }
}

}  // namespace troupe::detail
