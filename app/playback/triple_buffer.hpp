// Hands the newest of a stream of values from one thread to another. Neither ever waits for the other.
#pragma once

#include <array>
#include <atomic>

namespace troupe::app {

/// The writer and the reader each own one slot, and trade it for the spare one. Slots are reused, memory and all.
template <class T>
class TripleBuffer {
 public:
  /// For the writer. The draft starts as some older value.
  T& draft() { return slots_[writing_]; }
  void publish() { writing_ = spare_.exchange(writing_ | unread) & ~unread; }

  /// For the reader. The reference is good until the next call.
  const T& newest() {
    if ((spare_.load() & unread) != 0) reading_ = spare_.exchange(reading_) & ~unread;
    return slots_[reading_];
  }

 private:
  static constexpr unsigned unread = 4;

  std::array<T, 3> slots_{};
  unsigned writing_ = 0;
  unsigned reading_ = 1;
  std::atomic<unsigned> spare_ = 2;
};

}  // namespace troupe::app
