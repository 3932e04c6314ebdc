// Telling another thread whose code is running. C++ cannot be stopped from outside, but it can be named.
#include "model/phases.hpp"

namespace troupe::detail {

void set_running_system(State& state, const std::string* name) {
  const std::scoped_lock lock(state.watched);
  state.running_system = name;
}

std::vector<std::string> who_is_at_work(const State& state) {
  const std::scoped_lock lock(state.watched);
  if (state.running_system != nullptr) {
    return {fmt::format("the system '{}', in tick {}", *state.running_system, state.tick)};
  }
  std::vector<std::string> found;
  for (const auto& lane : state.lanes) {
    const Slot slot = lane->playing.load(std::memory_order_acquire);
    if (slot == no_slot) continue;
    const Kind& kind = *state.population[slot].kind;
    found.push_back(fmt::format("'{}' ({}, declared at {}:{}), in tick {}", state.population.name(slot), kind.name,
                                kind.where.file, kind.where.line, state.tick));
  }
  return found;
}

}  // namespace troupe::detail
