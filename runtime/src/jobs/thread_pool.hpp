// The threads of a world. Every hand-over between two of them happens here, where ThreadSanitizer can see it. Use a
// pool from one thread at a time.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace troupe::detail {

class ThreadPool {
 public:
  using Task = std::function<void(std::size_t index, std::size_t thread)>;

  /// The caller is thread 0, so one fewer is started. Throws Error if the system refuses them.
  explicit ThreadPool(std::size_t threads);
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool() { stop(); }

  /// Calls the task with each index below `count`. When all have returned, it throws the first thing that one threw.
  void share(std::size_t count, const Task& task) { play_batch(count, task, Clock::duration::max()); }
  /// The same for a batch that comes again and again, which is left to the caller alone if it was light the last time.
  void run(std::size_t count, const Task& task) {
    if (count > 0) last_took_ = play_batch(count, task, last_took_);
  }

  std::size_t threads() const { return helpers_.size() + 1; }
  std::chrono::steady_clock::duration time_in_batches() const { return time_in_batches_; }

 private:
  using Clock = std::chrono::steady_clock;

  /// Returns how long it took.
  Clock::duration play_batch(std::size_t count, const Task& task, Clock::duration expected);
  void help(std::size_t thread);
  void work(std::size_t thread);
  void call_helpers(std::size_t count);
  template <class Condition>
  void await(std::condition_variable& signal, Condition holds);
  void stop();

  // The batch. Whoever has lowered `unclaimed_` from above 0 may read it.
  const Task* task_ = nullptr;
  std::atomic<std::ptrdiff_t> unclaimed_ = 0;
  std::atomic<std::size_t> front_ = 0;
  std::atomic<std::size_t> back_ = 0;
  std::atomic<std::size_t> unfinished_ = 0;

  std::mutex mutex_;
  std::condition_variable called_;
  std::condition_variable finished_;
  std::atomic<std::uint64_t> calls_ = 0;
  std::atomic<bool> hurried_ = false;  ///< This batch came close behind the last.
  std::atomic<bool> stopping_ = false;
  std::exception_ptr failure_;  ///< Under the mutex.

  Clock::time_point last_ended_;
  Clock::duration last_took_ = Clock::duration::max();
  Clock::duration time_in_batches_{};
  std::vector<std::thread> helpers_;
};

}  // namespace troupe::detail
