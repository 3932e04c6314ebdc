// How a record lies in memory, and how it is copied. Nothing here is for users.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <type_traits>
#include <vector>

namespace troupe::detail {

/// A stretch of a record that owns memory, so that copying its bytes is not enough.
struct Resource {
  std::size_t offset;
  void (*copy)(void* to, const void* from);
  void (*destroy)(void* data);
};

template <class T>
std::vector<Resource> resources_of() {
  if constexpr (std::is_trivially_copyable_v<T>) return {};
  return {{0, [](void* to, const void* from) { new (to) T(*static_cast<const T*>(from)); },
           [](void* data) { static_cast<T*>(data)->~T(); }}};
}

/// The raw material of a RecordType: sample bytes, and the stretches that own memory.
struct Piece {
  const void* sample;
  std::size_t size;
  std::vector<Resource> resources;
};

/// A record's own check().
using Rule = void (*)(const void* record);

/// The side of a RecordType that the runtime works with.
class Layout {
 public:
  /// The pieces are laid end to end, each on an 8-byte boundary.
  Layout(std::uint32_t id, const std::vector<Piece>& pieces, Rule rule, bool has_fields_to_check);
  Layout(const Layout&) = delete;
  Layout& operator=(const Layout&) = delete;
  ~Layout();

  std::uint32_t id() const { return id_; }
  std::size_t size() const { return size_; }
  const void* defaults() const { return defaults_.data(); }
  /// True if copying the bytes copies the record.
  bool plain() const { return plain_; }
  /// True if a field could hold a value that the world refuses: NaN, an overlong string or list, or what the
  /// record's own check() turns down.
  bool needs_checking() const { return needs_checking_; }
  void check(const void* record) const {
    if (rule_ != nullptr) rule_(record);
  }
  /// True if some C++ of the program has a `receive_any` for it.
  bool listened_for() const { return listened_for_; }
  bool note_listener() const { return listened_for_ = true; }
  Piece piece(const void* sample) const { return {sample, size_, resources_}; }
  static constexpr std::size_t small_words = 3;
  /// True if it is plain, and has no more words than that. It then lies within an AnyRecord.
  bool small() const { return small_; }
  void copy_bytes(void* storage, const void* from) const {
    // Most records are a few whole words, for which a call to memcpy takes longer than the copying.
    constexpr std::size_t word = sizeof(std::uint64_t);
    if (!few_words_) return void(std::memcpy(storage, from, size_));
    for (std::size_t at = 0, end = size_; at < end; at += word) {
      std::memcpy(static_cast<char*>(storage) + at, static_cast<const char*>(from) + at, word);
    }
  }
  void construct(void* storage, const void* from) const {
    copy_bytes(storage, from);
    if (!plain_) copy_resources(storage, from);
  }
  void assign(void* record, const void* from) const {
    if (record == from) return;
    if (!plain_) destroy(record);
    construct(record, from);
  }
  void destroy(void* record) const;

 private:
  void copy_resources(void* storage, const void* from) const;

  std::uint32_t id_;
  bool plain_ = true;
  bool needs_checking_;
  bool small_ = false;
  bool few_words_ = false;
  mutable bool listened_for_ = false;
  std::size_t size_ = 0;
  Rule rule_;
  std::vector<Resource> resources_;
  std::vector<std::uint64_t> defaults_;
};

}  // namespace troupe::detail
