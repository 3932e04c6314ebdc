// The letters that one thread has for one host. One thread at a time may use a bin.
#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "base/prefetch.hpp"
#include "mail/postcard.hpp"

namespace troupe::detail {

/// A stretch of a bin. Postcards follow this in memory.
struct Tray {
  std::byte* begin() { return reinterpret_cast<std::byte*>(this + 1); }

  Tray* later = nullptr;
  std::byte* end = nullptr;  ///< Of its letters, once there is a later one.
};

/// The trays that a thread has read are filled again in the same tick, while they are still in its cache. So a world
/// holds one tick's mail, and not two. Each thread has a pool, and takes from the others when that is empty.
class alignas(cache_line) TrayPool {
 public:
  static constexpr std::size_t smallest_tray = 256;
  static_assert(sizeof(Tray) + sizeof(Postcard) + Postcard::most_words * sizeof(Word) <= smallest_tray);

  /// The pools must make a ring.
  void set_neighbour(TrayPool& neighbour) { neighbour_ = &neighbour; }
  std::size_t tray_bytes() const { return tray_bytes_; }
  /// Before the first is taken.
  void set_tray_bytes(std::size_t bytes) { tray_bytes_ = bytes; }

  /// Only for the pool's own thread.
  Tray* take() {
    TrayPool* pool = this;
    do {
      if (Tray* const spare = pool->take_spare()) return new (spare) Tray;
      pool = pool->neighbour_;
    } while (pool != this);
    return new (owned_.emplace_back(new std::byte[tray_bytes_]).get()) Tray;
  }
  void give_back(Tray* first, Tray* last) {
    const std::scoped_lock lock(mutex_);
    last->later = std::exchange(spare_, first);
  }

 private:
  Tray* take_spare() {
    const std::scoped_lock lock(mutex_);
    return spare_ == nullptr ? nullptr : std::exchange(spare_, spare_->later);
  }

  TrayPool* neighbour_ = this;
  std::size_t tray_bytes_ = smallest_tray;
  std::mutex mutex_;
  Tray* spare_ = nullptr;
  std::vector<std::unique_ptr<std::byte[]>> owned_;
};

/// The order of its letters means nothing.
class Bin {
 public:
  bool empty() const { return first_ == nullptr; }
  std::size_t trays() const { return trays_; }

  bool has_room(std::size_t bytes) const { return std::size_t(end_ - next_) >= bytes; }
  void add_tray(TrayPool& pool) {
    Tray* tray = pool.take();
    empty() ? void(first_ = tray) : void(*last_ = {tray, next_});
    last_ = tray;
    next_ = tray->begin();
    end_ = reinterpret_cast<std::byte*>(tray) + pool.tray_bytes();
    prefetch_to_write(next_, 2 * cache_line);
    ++trays_;
  }
  /// The place for a postcard, with whatever follows it. There must be room.
  std::byte* extend(std::size_t bytes) {
    prefetch_to_write(next_ + 2 * cache_line);  // A crowd fills more bins at once than the processor follows by itself.
    return std::exchange(next_, next_ + bytes);
  }

  /// A visit may strike a postcard out.
  template <class Visit>
  void each(Visit visit) const {
    for (Tray* tray = first_; tray != nullptr; tray = tray->later) {
      for (std::byte *at = tray->begin(), *end = end_of(*tray); at != end;) {
        Postcard& card = *reinterpret_cast<Postcard*>(at);
        at += card.bytes();
        if (card.type != Postcard::struck_out) visit(card);
      }
    }
  }
  /// Another core may have written the letters. They come many times sooner all at once than when each is read.
  void fetch() const {
    for (Tray* tray = first_; tray != nullptr; tray = tray->later) detail::fetch({tray->begin(), end_of(*tray)});
  }

  void clear(TrayPool& pool) {
    if (!empty()) pool.give_back(first_, last_);
    *this = {};
  }

 private:
  std::byte* end_of(const Tray& tray) const { return &tray == last_ ? next_ : tray.end; }

  std::byte* next_ = nullptr;
  std::byte* end_ = nullptr;
  Tray* first_ = nullptr;
  Tray* last_ = nullptr;
  std::size_t trays_ = 0;
};

}  // namespace troupe::detail
