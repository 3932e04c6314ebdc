// The timers of one object. Its host touches them during turns, and the world during the commit.
#pragma once

#include <algorithm>
#include <vector>

#include <troupe/self.hpp>

#include "base/prefetch.hpp"

namespace troupe::detail {

/// Times are the object's ages, not ticks, so they stand still during a pause at no cost.
struct RunningTimer {
  Timer id;
  Tick due;
  Tick period;        ///< 0 for a timer that fires once.
  AnyRecord message;  ///< Empty once the timer has ended.
};

/// Each operation takes logarithmic time: a timer that ends leaves a gap, and gaps are swept once they are half of all.
class Timers : public InBlock {
 public:
  Int count() const { return std::ssize(by_id_) - ended_; }
  Timer last_id() const { return last_id_; }
  Tick next_due() const {
    return !queue_.empty() ? queue_.front().first : by_id_.empty() ? forever : by_id_.front().due;
  }
  void prefetch() const {
    detail::prefetch(by_id_.data(), std::min(by_id_.size() * sizeof(RunningTimer), 3 * cache_line));
    detail::prefetch(queue_.data());
  }
  /// As they were set.
  template <class Visit>
  void each(Visit visit) const {
    for (const RunningTimer& timer : by_id_) {
      if (timer.message) visit(timer);
    }
  }

  Timer set(Tick due, Tick period, RecordView message) {
    by_id_.push_back({++last_id_, due, period, message});
    if (by_id_.size() == 1) return last_id_;
    if (queue_.empty()) queue_.emplace_back(by_id_.front().due, 0);
    queue_.emplace_back(due, by_id_.size() - 1);
    std::ranges::push_heap(queue_, std::greater());
    return last_id_;
  }

  void cancel(Timer id) {
    const auto timer = std::ranges::lower_bound(by_id_, id, {}, &RunningTimer::id);
    if (timer == by_id_.end() || timer->id != id || !timer->message) return;
    timer->message = {};
    ++ended_;
    tidy();
  }

  /// Gives the one that is due next, or of several the one that was set first. It ends, or begins its next period.
  RunningTimer fire() {
    RunningTimer& timer = by_id_[queue_.empty() ? 0 : queue_.front().second];
    const bool repeats = timer.period > 0;
    RunningTimer fired{timer.id, timer.due, timer.period, repeats ? timer.message : std::exchange(timer.message, {})};
    if (repeats) {
      postpone_first(timer.due += timer.period);
    } else {
      ++ended_;
    }
    tidy();
    return fired;
  }

  /// Lets change(message) replace each message, or end the timer by returning false.
  template <class Change>
  void change_messages(Change change) {
    for (RunningTimer& timer : by_id_) {
      if (timer.message && !change(timer.message)) timer.message = {};
    }
    sweep();
  }

 private:
  using Place = std::pair<Tick, std::size_t>;  ///< When a timer is due, and its index.
  /// Sifts it down the heap, for which the library would pop and push.
  void postpone_first(Tick due) {
    if (queue_.empty()) return;
    const Place moved{due, queue_.front().second};
    std::size_t hole = 0;
    for (std::size_t child = 1; child < queue_.size(); child = 2 * hole + 1) {
      if (child + 1 < queue_.size() && queue_[child + 1] < queue_[child]) ++child;
      if (moved < queue_[child]) break;
      queue_[std::exchange(hole, child)] = queue_[child];
    }
    queue_[hole] = moved;
  }
  /// Leaves a running timer, or none, at the front of the queue.
  void tidy() {
    if (2 * ended_ > std::ssize(by_id_)) return sweep();
    while (!queue_.empty() && !by_id_[queue_.front().second].message) {
      std::ranges::pop_heap(queue_, std::greater());
      queue_.pop_back();
    }
  }
  [[gnu::noinline]] void sweep() {
    std::erase_if(by_id_, [](const RunningTimer& timer) { return !timer.message; });
    ended_ = 0;
    queue_.clear();
    if (by_id_.size() == 1) return;
    for (const RunningTimer& timer : by_id_) queue_.emplace_back(timer.due, queue_.size());
    std::ranges::make_heap(queue_, std::greater());
  }

  std::vector<RunningTimer> by_id_;
  std::vector<Place> queue_;  ///< A heap. A lone timer, which is what most objects have, does without.
  Int ended_ = 0;
  Timer last_id_ = 0;
};

}  // namespace troupe::detail
