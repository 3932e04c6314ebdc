#include "population/name_index.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace troupe::detail {
namespace {

[[gnu::flatten]] std::uint32_t scatter(std::string_view name) {
  return static_cast<std::uint32_t>(XXH3_64bits(name.data(), name.size()));
}

}  // namespace

NameIndex::Cell NameIndex::cell_of(Slot slot) const { return {scatter((*this)[slot]), slot}; }

Slot NameIndex::find_in_tables(std::string_view name) const {
  const std::uint32_t hash = scatter(name);
  return tables_[table_number(hash)].find(hash, [&](Slot holder) { return (*this)[holder] == name; });
}

void NameIndex::grow_to(std::size_t slots) {
  names_.grow_to(slots);
  places_.resize(slots, Place::unheld);
}

void NameIndex::hold(Slot slot) {
  places_[slot] = series_.insert((*this)[slot], slot) ? Place::series : Place::table;
  if (places_[slot] == Place::series) return;
  const Cell cell = cell_of(slot);
  table_of(cell).insert(cell);
}

void NameIndex::release(Slot slot) {
  const Place place = std::exchange(places_[slot], Place::unheld);
  if (place == Place::series) series_.erase((*this)[slot]);
  if (place != Place::table) return;
  const Cell cell = cell_of(slot);
  table_of(cell).erase(cell);
}

template <class Change>
void NameIndex::change_tables(std::span<const Cell> cells, Change change) {
  each_with_prefetch(
      cells, [&](Cell cell) { change(table_of(cell), cell); },
      [&](Cell cell) { table_of(cell).fetch_ahead(cell.hash); });
}

void NameIndex::try_to_hold(std::span<const Slot> slots, const Crew& crew) {
  const auto deal = [&](Slot slot, const auto& put) {
    const std::string_view name = (*this)[slot];
    // A name with a # may be another's automatic one, which depends on who is born first.
    if (name.empty() || name.find('#') != std::string_view::npos || series_.may_take(name, slots.size())) return;
    places_[slot] = Place::table;  // Now, while its neighbours are this thread's too.
    const Cell cell = cell_of(slot);
    put(table_number(cell.hash), cell);
  };
  const auto insert_if_free = [&](NameTable& table, Cell cell) {
    const auto has_it = [&](Slot holder) { return (*this)[holder] == (*this)[cell.holder]; };
    if (table.find(cell.hash, has_it) == no_slot) return table.insert(cell);
    places_[cell.holder] = Place::unheld;
  };
  crew.share_by_group<Cell>(slots, deal, [&](std::span<const Cell> cells) { change_tables(cells, insert_if_free); });
}

[[gnu::noinline]] void NameIndex::release(std::span<const Slot> slots, const Crew& crew) {
  std::vector<Slot> numbered;
  std::ranges::copy_if(slots, std::back_inserter(numbered),
                       [places = places_.data()](Slot slot) { return places[slot] == Place::series; });
  each_with_prefetch(
      numbered, [&](Slot slot) { series_.erase((*this)[slot]); }, [&](Slot slot) { fetch_ahead(slot); });
  const auto deal = [&](Slot slot, const auto& put) {
    if (std::exchange(places_[slot], Place::unheld) != Place::table) return;
    const Cell cell = cell_of(slot);
    put(table_number(cell.hash), cell);
  };
  crew.share_by_group<Cell>(slots, deal,
                            [&](std::span<const Cell> cells) { change_tables(cells, std::mem_fn(&NameTable::erase)); });
}

}  // namespace troupe::detail
