#include "playground/package.hpp"

#include "playground/kinds.hpp"

namespace troupe::playground {

void package(Setup& setup) {
  setup.settings.allow_only({});
  setup.needs = {"physics"};
  setup.controls = "playground";
  declare_toys(setup.catalog);
  declare_hand(setup.catalog);
  declare_room(setup.catalog);
}

}  // namespace troupe::playground
