// Declares the kinds that look things up in the content as they run. Use on the loading thread.
#pragma once

#include <troupe/catalog.hpp>

#include "battle/content/content.hpp"

namespace troupe::battle {

/// A reload hands living objects of the kind the edited `content`, so they must keep no pointer into it across a wait.
template <class Kind>
KindBuilder<Kind> declare_reader(Catalog& catalog, std::string name, const Kind& prototype,
                                 Location where = Location::here()) {
  KindBuilder<Kind> builder = catalog.kind(std::move(name), prototype, std::move(where));
  if (prototype.content->revised) builder.template refreshes<&Kind::content>();
  return builder;
}

}  // namespace troupe::battle
