#include <troupe/introspection.hpp>

#include "base/fail.hpp"
#include "records/schema.hpp"

namespace troupe::introspection {

std::vector<KindSummary> kinds_of(const Catalog& catalog) {
  detail::Problems told_later;
  const detail::Schema schema(catalog, detail::newest_model, told_later);
  std::vector<KindSummary> summaries;
  for (const detail::KindDeclaration& declared : schema.declared().kinds) {
    if (const detail::Kind* kind = schema.find_kind(declared.name)) {
      summaries.push_back({declared.name, declared.where, declared.mod, kind->tags, kind->components});
    }
  }
  return summaries;
}

std::string obstacle_to_checkpoints(const Scene& scene) {
  const detail::Declarations& declared = detail::contents_of(scene).schema->declared();
  if (!declared.uncopyable.empty()) return fmt::format("'{}' is declared uncopyable", declared.uncopyable.front());
  const auto kind = std::ranges::find_if(declared.kinds, &detail::KindDeclaration::runs_a_coroutine);
  if (kind == declared.kinds.end()) return "";
  return fmt::format("the kind '{}' waits in a C++ coroutine, which cannot be copied", kind->name);
}

}  // namespace troupe::introspection
