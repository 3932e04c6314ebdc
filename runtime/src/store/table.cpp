#include "store/table.hpp"

#include "records/fields.hpp"

#include <cstring>

namespace troupe::detail {
namespace {

/// Up to this size, copying a whole page beats picking out the rows that changed.
constexpr std::size_t small_row_bytes = 32;

}  // namespace

Table::~Table() {
  for (Page* page : opened_) {
    for (std::size_t index = 0; index < page_rows; ++index) {
      type_.destroy(row(*page, Version::published, index));
      type_.destroy(row(*page, Version::draft, index));
    }
    std::destroy_at(page);
    ::operator delete(page, std::align_val_t(alignof(Page)));
  }
}

Table::Page& Table::open_page(Slot slot) {
  if (Page* page = page_of(slot)) return *page;
  const std::lock_guard lock(opening_);
  if (Page* page = page_of(slot)) return *page;
  void* memory = ::operator new(sizeof(Page) + 2 * page_rows * row_bytes_, std::align_val_t(alignof(Page)));
  Page& page = *opened_.emplace_back(new (memory) Page);
  if (!type_.plain()) page.editions.resize(page_rows);
  for (const Version version : {Version::published, Version::draft}) {
    for (std::size_t index = 0; index < page_rows; ++index)
      type_.construct(row(page, version, index), type_.defaults());
  }
  pages_[slot / page_rows].store(&page, std::memory_order_release);
  return page;
}

bool Table::put(Slot slot, const void* value) {
  Page& page = open_page(slot);
  page.note_change(slot);
  type_.assign(row(page, Version::draft, slot), value);
  return !page.set_presence(Version::draft, slot, true);
}

bool Table::remove(Slot slot) {
  void* draft = edit(slot);
  if (draft == nullptr) return false;
  if (!type_.plain()) type_.assign(draft, type_.defaults());
  page_of(slot)->set_presence(Version::draft, slot, false);
  return true;
}

void Table::tidy_roster(const Population& population) {
  roster_.tidy(
      [&](Roster::Entry entry) { return population.alive(entry) && find(entry.slot, Version::draft) != nullptr; });
}

void Table::fetch_fresh_rows() const {
  constexpr std::size_t most_bytes = 1 << 20;  // Any more would push each other out again.
  if (fresh_.size() * page_rows * row_bytes_ <= most_bytes) std::ranges::for_each(fresh_, fetch);
}

Table::Image Table::save() const {
  Image image{&type_, roster_};
  for (Slot first = 0; first < pages_.size() * page_rows; first += page_rows) {
    Page* page = page_of(first);
    const std::size_t rows = page == nullptr ? 0 : page->rows_in_use();
    if (rows > 0 && type_.plain()) {
      const auto* bytes = static_cast<const std::byte*>(row(*page, Version::published, 0));
      image.pages.push_back({first, page->presence.front(), {bytes, bytes + rows * row_bytes_}});
      continue;
    }
    for (Slot slot = first; slot < first + rows; ++slot) {
      if (const void* found = find(slot, Version::published)) image.rows.emplace_back(slot, RecordView(type_, found));
    }
  }
  return image;
}

void Table::clear() {
  for (Page* page : opened_) page->presence = {};
  fresh_.clear();
  roster_ = {};
}

void Table::restore(const Image& image) {
  roster_ = image.roster;
  for (const auto& [first, presence, rows] : image.pages) {
    Page& page = open_page(first);
    page.presence = {presence, presence};
    for (const Version version : {Version::published, Version::draft}) {
      std::memcpy(row(page, version, 0), rows.data(), rows.size());
    }
  }
  for (const auto& [slot, record] : image.rows) {
    put(slot, record.data());
    publish_row(slot);
  }
}

Int Table::Image::bytes() const {
  Int sum = std::ssize(roster.entries()) * Int{sizeof(Roster::Entry)};
  for (const PlainPage& page : pages) sum += std::ssize(page.rows);
  for (const auto& row : rows) sum += Int{sizeof row} + footprint(row.second);
  return sum;
}

void Table::mark_as_seen() {
  for (Page* page : opened_) {
    if (!page->dirty.load(std::memory_order_relaxed)) continue;
    for (Change& change : page->changed) change = change == Change::none ? Change::none : Change::seen;
  }
}

void Table::publish() {
  fresh_.clear();
  for (Page* page : opened_) {
    if (page->dirty.load(std::memory_order_relaxed)) publish(*page);
  }
}

void Table::publish_row(Slot slot) {
  Page& page = *page_of(slot);
  page.set_presence(Version::published, slot, page.has(Version::draft, slot));
  copy_draft(page, slot % page_rows);
}

void Table::copy_draft(Page& page, std::size_t index) {
  type_.assign(row(page, Version::published, index), row(page, Version::draft, index));
  if (!type_.plain()) ++page.editions[index];
}

void Table::publish(Page& page) {
  page.dirty.store(false, std::memory_order_relaxed);
  const std::size_t rows = page.rows_in_use();
  page.presence.front() = page.presence.back();
  if (type_.plain() && row_bytes_ <= small_row_bytes) {
    const void* copy = std::memcpy(row(page, Version::published, 0), row(page, Version::draft, 0), rows * row_bytes_);
    fresh_.emplace_back(static_cast<const std::byte*>(copy), rows * row_bytes_);
    return;
  }
  for (std::size_t index = 0; index < rows; ++index) {
    if (std::exchange(page.changed[index], Change::none) != Change::none) copy_draft(page, index);
  }
}

}  // namespace troupe::detail
