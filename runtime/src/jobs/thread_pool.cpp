#include "jobs/thread_pool.hpp"

#include <utility>

#include <troupe/detail/blocks.hpp>

#include "base/fail.hpp"

namespace troupe::detail {
namespace {

using std::chrono::microseconds;

/// Batches that are closer together than this come from a caller that is in a hurry.
constexpr microseconds shortest_rest(3000);
/// Waking a sleeping thread takes as long as a thousand turns. So in a hurry, threads stay awake for this long.
constexpr microseconds longest_linger(500);
/// For the same reason, a batch is left to the caller alone if it is expected to take less than this.
constexpr microseconds light_work_in_a_hurry(60);
constexpr microseconds light_work_after_a_rest(1000);

}  // namespace

ThreadPool::ThreadPool(std::size_t threads) {
  try {
    while (helpers_.size() + 1 < threads) helpers_.emplace_back(&ThreadPool::help, this, helpers_.size() + 1);
  } catch (const std::system_error& refusal) {
    stop();
    fail("the system allows only {} of the {} threads ({}); ask for fewer", helpers_.size() + 1, threads,
         refusal.what());
  }
}

ThreadPool::Clock::duration ThreadPool::play_batch(std::size_t count, const Task& task, Clock::duration expected) {
  const Clock::time_point began = Clock::now();
  task_ = &task;
  front_ = 0;
  back_ = unfinished_ = count;
  unclaimed_ = static_cast<std::ptrdiff_t>(count);
  hurried_ = began - last_ended_ < shortest_rest;
  if (count > 1 && expected >= (hurried_ ? light_work_in_a_hurry : light_work_after_a_rest)) call_helpers(count - 1);
  work(0);
  await(finished_, [&] { return unfinished_ == 0; });
  last_ended_ = Clock::now();
  time_in_batches_ += last_ended_ - began;
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
  return last_ended_ - began;
}

void ThreadPool::call_helpers(std::size_t count) {
  const std::scoped_lock lock(mutex_);
  ++calls_;
  for (std::size_t called = 0; called < std::min(count, helpers_.size()); ++called) called_.notify_one();
}

void ThreadPool::help(std::size_t thread) {
  for (std::uint64_t answered = 0; !stopping_; work(thread)) {
    await(called_, [&] { return calls_ != answered || stopping_; });
    answered = calls_;
  }
  hand_in_spare_blocks();
}

void ThreadPool::work(std::size_t thread) {
  while (unclaimed_.fetch_sub(1) > 0) {
    // Threads eat into the batch from both ends. So a task tends to stay with one thread, whose cache has its data.
    const std::size_t index = thread % 2 == 0 ? front_++ : --back_;
    try {
      (*task_)(index, thread);
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      if (!failure_) failure_ = std::current_exception();
    }
    if (--unfinished_ > 0 || thread == 0) continue;
    const std::scoped_lock lock(mutex_);
    finished_.notify_one();
  }
}

template <class Condition>
void ThreadPool::await(std::condition_variable& signal, Condition holds) {
  if (holds()) return;
  for (const auto deadline = Clock::now() + longest_linger; hurried_ && Clock::now() < deadline;) {
    if (holds()) return;
    std::this_thread::yield();
  }
  std::unique_lock lock(mutex_);
  signal.wait(lock, holds);
}

void ThreadPool::stop() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  called_.notify_all();
  for (std::thread& helper : helpers_) helper.join();
}

}  // namespace troupe::detail
