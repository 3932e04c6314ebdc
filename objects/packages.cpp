#include "packages.hpp"

#include <troupe/input.hpp>
#include <troupe/physics/physics.hpp>

#include "battle/duel/package.hpp"
#include "battle/package.hpp"
#include "playground/package.hpp"
#include "scenery/package.hpp"

namespace troupe {

std::map<std::string, Package> shipped_packages() {
  std::map<std::string, Package> packages;
  packages["duel"] = duel::package;
  packages["input"] = [](Setup& setup) {
    setup.settings.allow_only({});
    setup.catalog.messages<input::Axis, input::Typed>();
  };
  packages["physics"] = physics::package();
  packages["playground"] = playground::package;
  packages["scenery"] = scenery::package;
  packages["battle"] = battle::package;
  return packages;
}

}  // namespace troupe
