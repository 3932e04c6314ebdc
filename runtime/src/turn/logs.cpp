#include "turn/logs.hpp"

#include "base/sorting.hpp"

namespace troupe::detail {

void sort_entries(std::vector<const Numbered*>& entries) {
  sort_by(entries, [](const Numbered* entry) { return entry->order; });
}

}  // namespace troupe::detail
