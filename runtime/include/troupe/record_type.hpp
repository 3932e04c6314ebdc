// What a record looks like at run time, whichever language declared it. Constant once built: any thread.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <troupe/detail/layout.hpp>
#include <troupe/value.hpp>

namespace troupe {

/// One typed field of a record.
struct Field {
  std::string name;
  FieldType type;
  std::size_t offset;
  bool added = false;  ///< In a later release than its record: see Record.

  Value get(const void* record) const;
  /// Whole numbers convert to integers and integers to numbers. Throws Error for any other mismatch, and for NaN.
  void set(void* record, Value value) const;
};

/// A record's name, fields, defaults and layout. This one description drives checking, scripts, scenes and hashing.
class RecordType : public detail::Layout {
 public:
  RecordType(std::string name, std::uint32_t id, std::vector<Field> fields, const std::vector<detail::Piece>& pieces,
             detail::Rule rule = nullptr);

  const std::string& name() const { return name_; }
  const std::vector<Field>& fields() const { return fields_; }
  const Field* find(std::string_view field) const;
  /// Throws Error, naming the nearest match, if there is no such field.
  const Field& field(std::string_view field) const;
  /// The offset of each Number that it holds, but for those in lists.
  const std::vector<std::size_t>& numbers() const { return numbers_; }

 private:
  std::string name_;
  std::vector<Field> fields_;
  std::vector<std::size_t> numbers_;
};

}  // namespace troupe
