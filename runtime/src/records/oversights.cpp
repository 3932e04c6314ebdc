#include "records/oversights.hpp"

#include <set>

#include <fmt/format.h>

namespace troupe::detail {

std::vector<Problem> oversights_in(const Catalog& catalog) {
  std::vector<Problem> warnings;
  for (const KindDeclaration& kind : declarations_of(catalog).kinds) {
    for (const std::string_view hook : kind.unreachable_hooks) {
      warnings.push_back({kind.where, fmt::format("Troupe never calls the '{}' of the kind '{}', as it is private, "
                                                  "overloaded or a template; make it one public function, or rename it",
                                                  hook, kind.name)});
    }
    // The order in which they were noted is the compiler's own.
    std::set<std::string_view> unlisted(kind.messages_with_an_on.begin(), kind.messages_with_an_on.end());
    for (const KindDeclaration::Handler& handler : kind.handlers) unlisted.erase(handler.message);
    for (const std::string_view message : unlisted) {
      warnings.push_back({kind.where, fmt::format("Troupe never calls the 'on' for '{}' of the kind '{}', as its "
                                                  "handles<> leaves that message out; list it, or rename the function",
                                                  message, kind.name)});
    }
  }
  return warnings;
}

}  // namespace troupe::detail
