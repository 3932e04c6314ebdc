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

}  // namespace troupe::introspection
