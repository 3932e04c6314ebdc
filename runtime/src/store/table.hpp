// One component type, for every object. During turns any thread reads the published rows, and each object writes
// its own draft row; the commit then publishes the drafts.
#pragma once

#include <array>
#include <atomic>
#include <mutex>
#include <span>
#include <vector>

#include <troupe/record_type.hpp>

#include <troupe/record.hpp>
#include "base/identity.hpp"
#include "population/population.hpp"

namespace troupe::detail {

enum class Version : std::uint8_t { published, draft };

/// Rows lie by slot in pages, which exist only where some object has had the component, and never move.
class Table {
 public:
  /// The rows of a table between ticks, when the drafts are the same as the published.
  struct Image {
    struct PlainPage {
      Slot first;
      std::array<std::uint64_t, 8> presence;
      std::vector<std::byte> rows;
    };

    Int bytes() const;

    const RecordType* type;
    Roster roster;
    std::vector<PlainPage> pages;
    std::vector<std::pair<Slot, AnyRecord>> rows;  ///< In their place, if the type has strings or lists.
  };

  explicit Table(const RecordType& type) : type_(type), row_bytes_(type.size()) {}
  Table(const Table&) = delete;
  Table& operator=(const Table&) = delete;
  ~Table();

  const RecordType& type() const { return type_; }
  bool in_use() const { return !opened_.empty(); }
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
    page->note_change(slot);
    return row(*page, Version::draft, slot);
  }
  /// Both return true if they change whether the object has the component; the caller then tells the roster.
  bool put(Slot slot, const void* value);
  bool remove(Slot slot);

  /// Of a published row that has strings or lists. It differs whenever the row may, in this table or a later one.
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

  void publish();
  void publish_row(Slot slot);

  /// What the commit has copied lies in another core's cache, and comes many times sooner in order than a read at a
  /// time.
  void fetch_fresh_rows() const;

  void tidy_roster(const Population& population);
  Image save() const;
  void clear();
  /// Into a table that is clear.
  void restore(const Image& image);

  Roster& roster() { return roster_; }
  const Roster& roster() const { return roster_; }

 private:
  static constexpr std::size_t page_rows = 512;

  enum class Change : std::uint8_t { none, unseen, seen };

  /// The published rows follow this in memory, and then the drafts. The two never share a cache line, so writing
  /// drafts does not slow the readers of the snapshot.
  struct alignas(64) Page {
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
    /// Beyond this many, no row is present in either version.
    std::size_t rows_in_use() const {
      std::size_t words = presence.front().size();
      while (words > 0 && (presence.front()[words - 1] | presence.back()[words - 1]) == 0) --words;
      return 64 * words;
    }
    void note_change(Slot slot) {
      changed[slot % page_rows] = Change::unseen;
      if (!dirty.load(std::memory_order_relaxed)) dirty.store(true, std::memory_order_relaxed);
    }

    std::array<std::array<std::uint64_t, page_rows / 64>, 2> presence{};  ///< A bit for each row, by version.
    std::array<Change, page_rows> changed{};
    std::atomic<bool> dirty = false;
    std::vector<std::uint32_t> editions;
  };

  /// A turn may open a page while others read.
  struct PagePointer : std::atomic<Page*> {
    PagePointer() : std::atomic<Page*>(nullptr) {}
    PagePointer(const PagePointer& other) : std::atomic<Page*>(other.load()) {}
  };

  Page* page_of(Slot slot) const { return pages_[slot / page_rows].load(std::memory_order_acquire); }
  void* row(Page& page, Version version, std::size_t slot) const {
    const std::size_t index = slot % page_rows + static_cast<std::size_t>(version) * page_rows;
    return reinterpret_cast<std::byte*>(&page + 1) + index * row_bytes_;
  }
  Page& open_page(Slot slot);
  void publish(Page& page);
  void copy_draft(Page& page, std::size_t index);

  const RecordType& type_;
  std::size_t row_bytes_;
  std::vector<PagePointer> pages_;
  std::vector<Page*> opened_;
  std::vector<std::span<const std::byte>> fresh_;
  std::mutex opening_;
  Roster roster_;
  std::uint64_t identity_ = new_identity();
};

}  // namespace troupe::detail
