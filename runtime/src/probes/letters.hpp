// What probes can learn of a commit's mail at Phase::output. The world's thread only.
#pragma once

#include "model/phases.hpp"

namespace troupe::detail {

inline RecordView message_in(const State& state, Letter& letter) {
  return {*state.schema->types()[letter.type], letter.message()};
}

/// Visits each letter of this tick that reached nobody, with the name that it was meant for, in order of sending.
/// Those that reached an inbox and were never read are in Lane::bounces.
template <class Visit>
void each_lost_letter(const State& state, Visit visit) {
  for (auto* entry : state.gather(&Lane::strays)) {
    auto& [letter, to] = entry->what;
    if (state.population.find(to.address()) != no_slot) continue;
    visit(letter, to.by_name ? to.name : Snapshot(state).name(to.ref));
  }
}

}  // namespace troupe::detail
