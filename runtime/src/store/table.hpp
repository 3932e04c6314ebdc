// One component type, for every object. During turns any thread reads the published rows, and each object writes
// its own draft row; the commit then publishes the drafts.
#pragma once

#include <array>
#include <atomic>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include <troupe/record.hpp>

#include "base/identity.hpp"
#include "population/population.hpp"
#include "store/row_blocks.hpp"

namespace troupe::detail {

enum class Version : std::uint8_t { published, draft };

/// Rows lie by slot in small blocks, which exist only where some object has the component, and never move. A page says
/// which of its slots have a row, and where their blocks are.
class Table {
  struct Page;

 public:
  /// The drafts of one block, with the way to them worked out. It holds until one of them is removed, or they are
  /// published.
  class alignas(cache_line) Window {
   public:
    /// These two are those of the table, but also give null for a row that the window does not show.
    void* find(const RecordType& type, Slot slot) const {
      const Slot index = slot - first_;
      return &type == type_ && index < 64 && (present_ >> index & 1) != 0 ? drafts_ + index * type.size() : nullptr;
    }
    void* edit(const RecordType& type, Slot slot) const {
      void* row = find(type, slot);
      if (row == nullptr || !page_->dirty.load(std::memory_order_relaxed)) return nullptr;
      page_->changed[slot % page_rows] = Change::unseen;
      return row;
    }

   private:
    friend class Table;

    const RecordType* type_ = nullptr;
    Slot first_ = 0;
    std::uint64_t present_ = 0;
    std::byte* drafts_ = nullptr;
    Page* page_ = nullptr;
  };
  /// The rows of a table between ticks, when the drafts are the same as the published.
  struct Image {
    struct PlainPage {
      Slot first;
      std::array<std::uint64_t, 8> presence;
      std::vector<std::byte> blocks;
    };

    Int bytes() const;

    const RecordType* type;
    std::optional<Roster> roster;
    std::vector<PlainPage> pages;
    std::vector<std::pair<Slot, AnyRecord>> rows;  ///< In their place, if the type has strings or lists.
  };

  explicit Table(const RecordType& type) : type_(type), blocks_(type) {}
  Table(const Table&) = delete;
  Table& operator=(const Table&) = delete;
  ~Table();

  const RecordType& type() const { return type_; }
  /// Any thread, though a turn may be giving it its first row.
  bool in_use() const { return in_use_.load(std::memory_order_acquire); }
  static std::size_t pages_for(std::size_t slots) { return (slots + page_rows - 1) / page_rows; }
  void grow_to(std::size_t slots) { pages_.resize(std::max(pages_.size(), pages_for(slots))); }

  const void* find(Slot slot, Version version) const {
    Page* page = page_of(slot);
    return page != nullptr && page->has(version, slot) ? row(*page, version, slot) : nullptr;
  }
  /// Null if the object has no such component.
  void* edit(Slot slot) {
    Page* page = page_of(slot);
    if (page == nullptr || !page->has(Version::draft, slot)) return nullptr;
    return note_change(*page, slot, row(*page, Version::draft, slot));
  }
  /// A hint: the row is about to be put.
  void fetch_ahead(Slot slot) const {
    Page* page = page_of(slot);
    if (page == nullptr) return;
    prefetch_to_write(&page->word_of(Version::draft, slot));
    prefetch_to_write(&page->changed[slot % page_rows]);
    if (block_of(*page, slot) != nullptr) prefetch_to_write(row(*page, Version::draft, slot));
  }
  /// Of a row that is there.
  Window window_on(Slot slot) const;
  /// Both return true if they change whether the object has the component; the caller then tells the roster.
  bool put(Slot slot, const void* value);
  bool remove(Slot slot);
  /// For those who have gone. It tells the roster itself, and different threads may call it for different objects.
  void remove_all(std::span<const Slot> slots);

  /// Of a published row that has strings or lists. With the row's address, it differs whenever the contents may, in
  /// this table or a later one.
  std::uint64_t edition(Slot slot) const { return identity_ << 32 | page_of(slot)->editions[slot % page_rows]; }

  /// Visits the slots whose drafts have been written since they were last marked as seen.
  template <class Visit>
  void each_unseen(Visit visit) const {
    for (Slot first = 0; first < pages_.size() * page_rows; first += page_rows) {
      const Page* page = page_of(first);
      if (page == nullptr || !page->dirty.load(std::memory_order_relaxed)) continue;
      const auto& rows = page->changed;
      for (const Change* row = rows.begin(); (row = std::find(row, rows.end(), Change::unseen)) != rows.end(); ++row)
        visit(first + Slot(row - rows.begin()));
    }
  }
  void mark_as_seen();

  void publish(const Crew& crew);
  void publish_row(Slot slot);

  /// What the commit has copied may lie in another core's cache, and comes many times sooner in order than a read at a
  /// time.
  void fetch_fresh_rows() const;

  Image save() const;
  void clear();
  /// Into a table that is clear.
  void restore(const Image& image);

  /// Most components are never asked for by type, so a table keeps no roster until this is first called. Any thread.
  const Roster& roster(const Population& population) const {
    return has_roster() ? roster_ : draw_up_roster(population);
  }
  bool has_roster() const { return has_roster_.load(std::memory_order_acquire); }
  /// These keep it up to date, if there is one.
  void enrol(Birth birth, Slot slot) {
    if (has_roster()) roster_.join(birth, slot);
  }
  void note_leavers(std::size_t count) {
    if (has_roster()) roster_.note_leavers(count);
  }
  void put_roster_in_order() { roster_.put_in_order(); }
  /// Only once the drafts are published. Until then one roster serves queries of both versions.
  void sweep_roster(const Population& population, const Crew& crew);

 private:
  static constexpr std::size_t page_rows = 512;
  using BlockPointer = std::atomic<std::byte*>;

  enum class Change : std::uint8_t { none, unseen, seen };

  /// A pointer for each of its blocks follows this in memory.
  struct alignas(cache_line) Page {
    bool has(Version version, Slot slot) {
      return (std::atomic_ref(word_of(version, slot)).load(std::memory_order_relaxed) >> slot % 64 & 1) != 0;
    }
    /// Returns whether the object had the component before. The neighbours may be doing the same.
    bool set_presence(Version version, Slot slot, bool present) {
      const bool had = has(version, slot);
      if (had != present)
        std::atomic_ref(word_of(version, slot)).fetch_xor(std::uint64_t{1} << slot % 64, std::memory_order_relaxed);
      return had;
    }
    std::uint64_t& word_of(Version version, Slot slot) { return presence[std::size_t(version)][slot % page_rows / 64]; }

    std::array<std::array<std::uint64_t, page_rows / 64>, 2> presence{};  ///< A bit for each row, by version.
    std::array<Change, page_rows> changed{};
    std::atomic<bool> dirty = false;
    Slot first = 0;
    std::vector<std::uint32_t> editions;
  };

  /// A turn may open a page while others read.
  struct PagePointer : std::atomic<Page*> {
    PagePointer() : std::atomic<Page*>(nullptr) {}
    PagePointer(const PagePointer& other) : std::atomic<Page*>(other.load()) {}
  };

  Page* page_of(Slot slot) const { return pages_[slot / page_rows].load(std::memory_order_acquire); }
  BlockPointer& block_of(Page& page, Slot slot) const {
    return reinterpret_cast<BlockPointer*>(&page + 1)[blocks_.number_of(slot % page_rows)];
  }
  std::byte* row(Page& page, Version version, Slot slot) const {
    std::byte* published = block_of(page, slot).load(std::memory_order_acquire) + blocks_.offset_of(slot);
    return version == Version::draft ? blocks_.draft_of(published) : published;
  }
  /// Returns the row.
  void* note_change(Page& page, Slot slot, void* row) {
    page.changed[slot % page_rows] = Change::unseen;
    return page.dirty.load(std::memory_order_relaxed) ? row : note_first_change(page, row);
  }
  void* note_first_change(Page& page, void* row);
  Page& open_page(Slot slot);
  void open_block(Page& page, Slot slot);
  /// A bit for each row.
  std::uint64_t present_in_block(Page& page, Version version, Slot first) const;
  /// Calls visit(first slot, whether any row is published there) for each block's worth of the page.
  template <class Visit>
  void each_block(Page& page, Visit visit) const;
  const Roster& draw_up_roster(const Population& population) const;
  bool copies_whole_blocks() const;
  void publish(Page& page);
  void copy_draft(Page& page, Slot slot);

  const RecordType& type_;
  std::vector<PagePointer> pages_;
  RowBlocks blocks_;
  std::atomic<bool> in_use_ = false;
  mutable std::atomic<bool> has_roster_ = false;

  alignas(cache_line) mutable std::mutex mutex_;  ///< For what follows, and to take or give back a block.
  std::vector<Page*> opened_;
  std::vector<Page*> dirty_;
  std::vector<Page*> fresh_;
  mutable Roster roster_;
  std::uint32_t publications_ = 0;
  std::uint64_t identity_ = new_identity();
};

}  // namespace troupe::detail
