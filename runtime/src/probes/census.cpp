#include <troupe/tools/census.hpp>

#include <set>

#include "tick/state.hpp"

namespace troupe::tools {

class Census::Count final : public detail::Probe {
 public:
  Count() : Probe({}) {}

  /// Whoever is active as the turns begin has had its first, or is about to.
  void after(detail::Phase phase, const detail::State& state) override {
    if (phase != detail::Phase::input) return;
    const detail::Population& population = state.store.population;
    std::set<const detail::Kind*> active;
    population.each([&](detail::Slot slot) {
      if (population.status(slot) == detail::Status::active) active.insert(&population.kind(slot));
    });
    for (const detail::Kind* kind : active) {
      for (const detail::Behaviour& behaviour : kind->behaviours) played.insert(behaviour.declared->name);
    }
  }

  std::set<std::string> played;
};

Census::Census(World& world) : world_(world), count_(std::make_shared<Count>()) {
  detail::state_of(world).probes.attach(count_);
}

std::vector<Census::Entry> Census::absent() const {
  std::vector<Entry> kinds;
  for (const detail::KindDeclaration& kind : detail::state_of(world_).store.schema().declared().kinds) {
    if (!count_->played.contains(kind.name)) kinds.push_back({kind.name, kind.where});
  }
  return kinds;
}

}  // namespace troupe::tools
