// A checked request for an object. A plain value: any thread.
#pragma once

#include <troupe/limits.hpp>
#include <troupe/spawn.hpp>

#include "records/schema.hpp"

namespace troupe::detail {

struct Blueprint {
  /// An object just as the kind declares it.
  explicit Blueprint(const Kind& of_kind) : kind(&of_kind), data(*of_kind.data) {}
  Blueprint(const Schema& schema, const KindChoice& choice, SpawnOptions&& options, const Scope& names = {});

  /// The newborn's component, to be changed: it starts as the kind has it, or else at the record's defaults.
  AnyRecord& component(const RecordType& type);
  /// Throws Error for whatever the limits, or the rules for names, refuse.
  void check(const Schema& schema, const Limits& limits) const;
  /// The bytes of its records, name and tags.
  Int footprint() const;

  const Kind* kind;
  AnyRecord data;
  std::string name;
  std::vector<std::string> tags;
  std::vector<AnyRecord> components;  ///< Beyond, or in place of, those of the kind.
  bool replace = false;
  bool linked = false;
  std::uint16_t scope = 0;  ///< For if its kind has none.
};

/// Throws Error if a name or tag is too long.
void check_label(std::string_view label, const Limits& limits);

/// What a scene starts with, in order.
struct SceneObjects {
  std::shared_ptr<const Schema> schema;  ///< The blueprints need it until they are destroyed.
  std::vector<Blueprint> blueprints;
};

}  // namespace troupe::detail
