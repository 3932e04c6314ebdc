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
  std::vector<Table*> in_use() {
    std::vector<Table*> used;
    each([&](Table& table) { used.push_back(&table); });
    return used;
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

/// All that a turn may write of the tables: the draft rows of its own object. Each thread has one. Its turns go from
/// slot to slot, so the windows that one has opened serve the next few too.
class OwnRows {
 public:
  /// Before the thread's turns of a tick.
  void begin(Components& components) {
    components_ = &components;
    windows_ = {};
  }

  /// Where the row most likely is. Failing that, the next two move the window to it.
  const Table::Window& window(const RecordType& type) const { return windows_[type.id() % windows_.size()]; }

  /// These are those of Table.
  const void* find(const RecordType& type, Slot slot) {
    const Table& table = (*components_)[type];
    const void* row = table.find(slot, Version::draft);
    if (row != nullptr) place_of(type) = table.window_on(slot);
    return row;
  }
  void* edit(const RecordType& type, Slot slot) {
    Table& table = (*components_)[type];
    void* row = table.edit(slot);
    if (row != nullptr) place_of(type) = table.window_on(slot);
    return row;
  }
  bool put(RecordView component, Slot slot) { return (*components_)[*component.type].put(slot, component.data); }
  bool remove(const RecordType& type, Slot slot) {
    place_of(type) = {};
    return (*components_)[type].remove(slot);
  }

 private:
  Table::Window& place_of(const RecordType& type) { return windows_[type.id() % windows_.size()]; }
  std::array<Table::Window, 32> windows_;
  Components* components_ = nullptr;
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
