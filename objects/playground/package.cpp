#include "playground/package.hpp"

#include "playground/kinds.hpp"

namespace troupe::playground {

void package(Setup& setup) {
  setup.settings.allow_only({});
  setup.needs = {"physics"};
  setup.controls = "playground";
  add_toys(setup.catalog);
  add_hand(setup.catalog);
  add_room(setup.catalog);
}

}  // namespace troupe::playground
