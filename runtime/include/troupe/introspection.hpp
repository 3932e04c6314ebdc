// What a catalog's kinds come to, whichever language declared them. Use on the loading thread.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include <troupe/scene.hpp>

namespace troupe::introspection {

/// A kind with the behaviours that it uses merged in. Its components last as long as the catalog.
struct KindSummary {
  std::string name;
  Location where;
  std::string mod;  ///< That declared it, if any did.
  std::vector<std::string> tags;
  std::vector<AnyRecord> components;  ///< As a newborn has them.

  bool has_tag(std::string_view tag) const { return std::ranges::count(tags, tag) > 0; }
  /// Null if it has no such component.
  template <IsRecord T>
  const T* find() const {
    for (const AnyRecord& component : components) {
      if (const T* found = component.as<T>()) return found;
    }
    return nullptr;
  }
};

/// In order of declaration. It lets a package, in `Setup::check`, build its tables from what scripts declare:
///
///     for (const auto& kind : introspection::kinds_of(catalog)) {
///       if (const auto* price = kind.find<Price>()) shop->stock(kind.name, *price);
///     }
///
/// A kind with a mistake is given as far as it makes sense, or left out. Loading reports the mistake.
std::vector<KindSummary> kinds_of(const Catalog& catalog);

/// Names a kind or a system of the scene that no checkpoint can copy. Empty if it declares none.
std::string obstacle_to_checkpoints(const Scene& scene);

}  // namespace troupe::introspection
