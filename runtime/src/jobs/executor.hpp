// The one seam between the model and threads. The model asks it to run some jobs, and to wait.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>

#include "jobs/thread_pool.hpp"

namespace troupe::detail {

using JobId = std::uint32_t;
/// `thread` is below the number of threads, and no two jobs that run at once have the same.
using Job = std::function<void(JobId id, std::size_t thread)>;

class Executor {
 public:
  explicit Executor(std::size_t threads) : pool_(threads) {}
  virtual ~Executor() = default;

  /// Calls `work` on this thread, as the world. Whatever it throws comes out here.
  virtual void as_world(const std::function<void()>& work) = 0;
  /// For the world: calls the job once for each id, on any threads and in any order. The ids ascend. If jobs throw,
  /// the others still run, and then one of the exceptions comes out here.
  virtual void run(std::span<const JobId> ids, const Job& job) = 0;
  /// The same for the world's own work, which is no host's. jobs/crew.hpp cuts that up.
  void share(std::size_t count, const ThreadPool::Task& task) { pool_.share(count, task); }

  std::size_t threads() const { return pool_.threads(); }
  /// All that has been spent in those two, at work that any thread could take.
  std::chrono::steady_clock::duration time_in_parallel() const { return pool_.time_in_batches(); }

 protected:
  ThreadPool pool_;
};

/// Runs jobs on a ThreadPool, with no actors in between.
std::unique_ptr<Executor> make_plain_executor(std::size_t threads);

}  // namespace troupe::detail
