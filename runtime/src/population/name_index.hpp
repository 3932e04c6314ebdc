// The names of slots, and who holds each name. Only the commit changes it; turns read it from any thread.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "base/paged.hpp"
#include "jobs/crew.hpp"
#include "population/compact_string.hpp"
#include "population/name_series.hpp"
#include "population/name_table.hpp"

namespace troupe::detail {

/// A crowd looks names up at random, so what counts is how much of this stays in the cache. Those that fit no series
/// go by their hash into one of many tables, which different threads can change at once.
class NameIndex {
 public:
  /// A slot has its name from before it holds it until after it has let it go.
  std::string_view operator[](Slot slot) const { return names_[slot].view(); }
  bool holds_its_name(Slot slot) const { return places_[slot] >= Place::series; }
  bool is_nameless(Slot slot) const { return places_[slot] == Place::nameless; }
  /// A name that is held is in one or the other.
  Slot find_in_series(std::string_view name) const { return series_.find(name); }
  Slot find_in_tables(std::string_view name) const;
  void fetch_ahead(Slot slot) const { prefetch(&names_[slot]); }
  void fetch_for_naming(Slot slot) const { prefetch_to_write(&names_[slot]), prefetch_to_write(&places_[slot]); }

  void grow_to(std::size_t slots);
  /// Any thread, for a slot that is its own.
  void set_name(Slot slot, std::string_view name) {
    names_[slot].assign(name);
    places_[slot] = name.empty() ? Place::nameless : Place::unheld;
  }
  /// The name must be free.
  void hold(Slot slot);
  /// Does so for as many of them as it can in parallel. Of those who have the same name, any one may get it.
  void try_to_hold(std::span<const Slot> slots, const Crew& crew);
  void release(Slot slot);
  void release(std::span<const Slot> slots, const Crew& crew);

 private:
  using Cell = NameTable::Cell;
  enum class Place : std::uint8_t { nameless, unheld, series, table };

  static std::size_t table_number(std::uint32_t hash) { return std::uint64_t{hash} * Crew::groups >> 32; }
  NameTable& table_of(Cell cell) { return tables_[table_number(cell.hash)]; }
  Cell cell_of(Slot slot) const;
  template <class Change>
  void change_tables(std::span<const Cell> cells, Change change);

  Paged<CompactString> names_;
  std::vector<Place> places_;
  NameSeries series_;
  std::array<NameTable, Crew::groups> tables_;
};

}  // namespace troupe::detail
