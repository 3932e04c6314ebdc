#include "turn/logs.hpp"

#include "base/sorting.hpp"

namespace troupe::detail {

[[gnu::noinline]] void sort_entries(std::vector<const Numbered*>& entries) {
  if (entries.size() > 1) sort_by(entries, [](const Numbered* entry) { return entry->order; });
}

}  // namespace troupe::detail
