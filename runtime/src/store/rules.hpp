// What a world plays by. It changes only in a reload; until then any thread may read it.
#pragma once

#include <set>

#include <troupe/limits.hpp>

#include "records/schema.hpp"

namespace troupe::detail {

struct Rules {
  void keep_records_of(const Schema& earlier) {
    for (const DeclaredRecord& record : earlier.declared().records) {
      if (record.owner) earlier_records.insert(record.owner);
    }
  }
  std::shared_ptr<const Schema> schema;
  Limits limits;
  std::uint64_t seed = 1;

  /// From before reloads. C++ objects live on through those, and may point into what their packages had set up.
  std::vector<std::shared_ptr<const Schema>> earlier_schemas;
  /// Of schemas that have been let go. Any object may still hold such a record.
  std::set<std::shared_ptr<const RecordType>> earlier_records;
};

}  // namespace troupe::detail
