// Plain nested data: what a data file or the store holds. Nothing here is for users.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <variant>

#include <troupe/value.hpp>

namespace troupe::detail {

/// Tables are constant and shared, so a copy is cheap, and any thread may read one.
struct Datum {
  using Key = std::variant<Int, std::string>;
  using Table = std::map<Key, Datum>;

  static Datum of(Table table) { return {std::make_shared<const Table>(std::move(table))}; }
  bool is_nil() const { return value.index() == 0; }
  /// Null if it is none.
  const Table* table() const {
    const auto* held = std::get_if<std::shared_ptr<const Table>>(&value);
    return held != nullptr ? held->get() : nullptr;
  }

  std::variant<std::monostate, bool, Int, Number, std::string, Vec, std::shared_ptr<const Table>> value;
};

}  // namespace troupe::detail
