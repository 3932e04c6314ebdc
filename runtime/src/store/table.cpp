#include "store/table.hpp"

#include <cstring>

#include "records/fields.hpp"

namespace troupe::detail {

Table::~Table() {
  for (Page* page : opened_) {
    std::destroy_at(page);
    ::operator delete(page, std::align_val_t(alignof(Page)));
  }
}

[[gnu::noinline]] Table::Page& Table::open_page(Slot slot) {
  const std::scoped_lock lock(mutex_);
  if (Page* page = page_of(slot)) return *page;
  const std::size_t blocks = blocks_.number_of(page_rows);
  void* memory = ::operator new(sizeof(Page) + blocks * sizeof(BlockPointer), std::align_val_t(alignof(Page)));
  Page& page = *opened_.emplace_back(new (memory) Page{.first = Slot(slot - slot % page_rows)});
  std::uninitialized_value_construct_n(&block_of(page, 0), blocks);
  if (!type_.plain()) page.editions.resize(page_rows);
  pages_[slot / page_rows].store(&page, std::memory_order_release);
  in_use_.store(true, std::memory_order_release);
  return page;
}

[[gnu::noinline]] void Table::open_block(Page& page, Slot slot) {
  BlockPointer& block = block_of(page, slot);
  const std::scoped_lock lock(mutex_);
  if (block == nullptr) block = blocks_.take();
}

[[gnu::noinline]] void* Table::note_first_change(Page& page, void* row) {
  const std::scoped_lock lock(mutex_);
  if (!page.dirty.exchange(true, std::memory_order_relaxed)) dirty_.push_back(&page);
  return row;
}

std::uint64_t Table::present_in_block(Page& page, Version version, Slot first) const {
  const std::uint64_t word = std::atomic_ref(page.word_of(version, first)).load(std::memory_order_relaxed);
  return word >> first % 64 & ~std::uint64_t{0} >> (64 - blocks_.rows());
}

template <class Visit>
void Table::each_block(Page& page, Visit visit) const {
  for (Slot first = page.first; first < page.first + page_rows; first += blocks_.rows()) {
    visit(first, present_in_block(page, Version::published, first) != 0);
  }
}

Table::Window Table::window_on(Slot slot) const {
  Window window;
  window.type_ = &type_;
  window.first_ = slot & ~static_cast<Slot>(blocks_.rows() - 1);
  window.page_ = page_of(slot);
  window.present_ = present_in_block(*window.page_, Version::draft, window.first_);
  window.drafts_ = row(*window.page_, Version::draft, window.first_);
  prefetch_to_write(window.drafts_, 2 * RowBlocks::usual_bytes);  // Another core may have published them.
  return window;
}

[[gnu::flatten]] bool Table::put(Slot slot, const void* value) {
  Page& page = page_of(slot) != nullptr ? *page_of(slot) : open_page(slot);
  if (block_of(page, slot) == nullptr) open_block(page, slot);
  type_.assign(note_change(page, slot, row(page, Version::draft, slot)), value);
  return !page.set_presence(Version::draft, slot, true);
}

bool Table::remove(Slot slot) {
  void* draft = edit(slot);
  if (draft == nullptr) return false;
  if (!type_.plain()) type_.assign(draft, type_.defaults());
  page_of(slot)->set_presence(Version::draft, slot, false);
  return true;
}

[[gnu::flatten]] void Table::remove_all(std::span<const Slot> slots) {
  std::size_t removed = 0;
  for (const Slot slot : slots) removed += remove(slot) ? 1 : 0;
  if (removed == 0) return;
  const std::scoped_lock lock(mutex_);
  note_leavers(removed);
}

/// Whatever a turn is giving or taking meanwhile is also in its log, from which the commit sets the roster right.
[[gnu::noinline]] const Roster& Table::draw_up_roster(const Population& population) const {
  const std::scoped_lock lock(mutex_);
  if (has_roster()) return roster_;
  population.each([&](Slot slot) {
    Page* page = page_of(slot);
    const bool has = page != nullptr && (page->has(Version::published, slot) || page->has(Version::draft, slot));
    if (has) roster_.join(population.birth(slot), slot);
  });
  has_roster_.store(true, std::memory_order_release);
  return roster_;
}

void Table::sweep_roster(const Population& population, const Crew& crew) {
  roster_.tidy(
      [&](Roster::Entry entry) { return population.alive(entry) && find(entry.slot, Version::draft) != nullptr; },
      &crew);
}

void Table::fetch_fresh_rows() const {
  constexpr std::size_t most_bytes = 1 << 20;  // Any more would push each other out again.
  if (!copies_whole_blocks() || fresh_.size() * page_rows * type_.size() > most_bytes) return;
  for (Page* page : fresh_) {
    each_block(*page, [&](Slot first, bool used) {
      if (used) fetch({row(*page, Version::published, first), blocks_.bytes()});
    });
  }
}

Table::Image Table::save() const {
  Image image{&type_};
  if (has_roster()) image.roster = roster_;
  for (Page* page : opened_) {
    std::vector<std::byte> bytes;
    each_block(*page, [&](Slot first, bool used) {
      if (!used) return;
      const std::byte* block = row(*page, Version::published, first);
      if (type_.plain()) return void(bytes.insert(bytes.end(), block, block + blocks_.bytes()));
      for (Slot slot = first; slot < first + blocks_.rows(); ++slot) {
        if (const void* found = find(slot, Version::published)) image.rows.emplace_back(slot, RecordView(type_, found));
      }
    });
    const auto& presence = page->presence.front();
    if (type_.plain() && presence != decltype(presence){})
      image.pages.push_back({page->first, presence, std::move(bytes)});
  }
  return image;
}

void Table::clear() {
  for (Page* page : opened_) page->presence = {};
  fresh_.clear();
  roster_ = {};
  has_roster_ = false;
}

void Table::restore(const Image& image) {
  roster_ = image.roster.value_or(Roster());
  has_roster_ = image.roster.has_value();
  for (const Image::PlainPage& saved : image.pages) {
    Page& page = open_page(saved.first);
    page.presence = {saved.presence, saved.presence};
    const std::byte* next = saved.blocks.data();
    each_block(page, [&](Slot first, bool used) {
      if (!used) return;
      open_block(page, first);
      std::copy_n(next, blocks_.bytes(), row(page, Version::published, first));
      std::copy_n(next, blocks_.bytes(), row(page, Version::draft, first));
      next += blocks_.bytes();
    });
  }
  for (const auto& [slot, record] : image.rows) {
    put(slot, record.data());
    publish_row(slot);
  }
}

Int Table::Image::bytes() const {
  Int sum = roster ? std::ssize(roster->entries()) * Int{sizeof(Roster::Entry)} : 0;
  for (const PlainPage& page : pages) sum += std::ssize(page.blocks);
  for (const auto& row : rows) sum += Int{sizeof row} + footprint(row.second);
  return sum;
}

void Table::mark_as_seen() {
  for (Page* page : dirty_) {
    for (Change& change : page->changed) change = change == Change::none ? Change::none : Change::seen;
  }
}

void Table::publish(const Crew& crew) {
  constexpr std::size_t load_of_a_page = 500;
  ++publications_;
  fresh_.swap(dirty_);
  dirty_.clear();
  // In the order of the hosts, so that a page tends to go to the thread that wrote it.
  std::ranges::sort(fresh_, {}, &Page::first);
  crew.share(fresh_, fresh_.size() * load_of_a_page, [&](std::span<Page*> pages, std::size_t /*thread*/) {
    for (Page* page : pages) publish(*page);
  });
}

void Table::publish_row(Slot slot) {
  ++publications_;
  Page& page = *page_of(slot);
  page.set_presence(Version::published, slot, page.has(Version::draft, slot));
  copy_draft(page, slot);
}

void Table::copy_draft(Page& page, Slot slot) {
  type_.assign(row(page, Version::published, slot), row(page, Version::draft, slot));
  if (!type_.plain()) page.editions[slot % page_rows] = publications_;
}

/// For small rows, that beats picking out the ones that changed.
bool Table::copies_whole_blocks() const { return type_.plain() && type_.size() <= 32; }

void Table::publish(Page& page) {
  page.dirty.store(false, std::memory_order_relaxed);
  page.presence.front() = page.presence.back();
  const bool whole = copies_whole_blocks();
  each_block(page, [&](Slot first, bool used) {
    std::byte* block = block_of(page, first);
    if (block == nullptr) return;
    if (whole) std::memcpy(block, blocks_.draft_of(block), blocks_.bytes());
    for (Slot slot = first; !whole && slot < first + blocks_.rows(); ++slot) {
      if (std::exchange(page.changed[slot % page_rows], Change::none) != Change::none) copy_draft(page, slot);
    }
    if (used) return;
    const std::scoped_lock lock(mutex_);
    blocks_.give_back(block_of(page, first).exchange(nullptr));
  });
}

}  // namespace troupe::detail
