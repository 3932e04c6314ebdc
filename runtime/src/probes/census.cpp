#include <troupe/tools/census.hpp>

#include <set>

#include "tick/state.hpp"

namespace troupe::tools {

Census::Census(const World& world) {
  for (const detail::KindDeclaration& kind : detail::state_of(world).store.schema().declared().kinds) {
    absent_.push_back({kind.name, kind.where});
  }
  count(world);
}

void Census::count(const World& world) {
  const detail::Population& population = detail::state_of(world).store.population;
  std::set<const detail::Kind*> active;
  population.each([&](detail::Slot slot) {
    if (population.status(slot) == detail::Status::active) active.insert(&population.kind(slot));
  });
  for (const detail::Kind* kind : active) {
    for (const detail::Behaviour& behaviour : kind->behaviours) {
      std::erase_if(absent_, [&](const Entry& entry) { return entry.kind == behaviour.declared->name; });
    }
  }
}

}  // namespace troupe::tools
