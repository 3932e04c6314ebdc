// A table for each type of component.
#pragma once

#include "records/schema.hpp"
#include "store/table.hpp"

namespace troupe::detail {

class Components {
 public:
  explicit Components(const Schema& schema);

  /// Both throw Error if the record cannot be used in this world.
  const Table& operator[](const RecordType& type) const { return *tables_[index_of(type)]; }
  Table& operator[](const RecordType& type) { return *tables_[index_of(type)]; }

  /// Visits the tables that have ever had a row.
  template <class Visit>
  void each(Visit visit) const {
    for (const auto& table : tables_) {
      if (table && table->in_use()) visit(std::as_const(*table));
    }
  }
  template <class Visit>
  void each(Visit visit) {
    for (const auto& table : tables_) {
      if (table && table->in_use()) visit(*table);
    }
  }
  /// Visits the published components of one object.
  template <class Visit>
  void each_of(Slot slot, Visit visit) const {
    each([&](const Table& table) {
      if (const void* row = table.find(slot, Version::published)) visit(RecordView(table.type(), row));
    });
  }

  void grow_to(std::size_t slots);

 private:
  std::size_t index_of(const RecordType& type) const {
    if (type.id() >= types_.size() || types_[type.id()] != &type) Schema::refuse(type);
    return type.id();
  }

  std::span<const RecordType* const> types_;
  std::vector<std::unique_ptr<Table>> tables_;  ///< By record id.
};

/// All that a turn may write of the tables: the draft rows of its own object.
class OwnRows {
 public:
  OwnRows() = default;
  OwnRows(Components& components, Slot slot) : components_(&components), slot_(slot) {}

  Slot slot() const { return slot_; }
  /// These are those of Table.
  void* edit(const RecordType& type) { return (*components_)[type].edit(slot_); }
  bool put(RecordView component) { return (*components_)[*component.type].put(slot_, component.data); }
  bool remove(const RecordType& type) { return (*components_)[type].remove(slot_); }

 private:
  Components* components_ = nullptr;
  Slot slot_ = no_slot;
};

inline Components::Components(const Schema& schema) : types_(schema.types()) {
  for (const RecordType* type : schema.types()) {
    tables_.push_back(type == nullptr ? nullptr : std::make_unique<Table>(*type));
  }
}

inline void Components::grow_to(std::size_t slots) {
  for (const auto& table : tables_) {
    if (table) table->grow_to(slots);
  }
}

}  // namespace troupe::detail
