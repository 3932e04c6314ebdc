// A CAF scheduler on Troupe's own threads. CAF's default walks a whole queue for each steal, and polls when idle; and
// its threads hand work over inside the prebuilt library, where ThreadSanitizer cannot follow.
#pragma once

#include <caf/detail/test_actor_clock.hpp>
#include <caf/execution_unit.hpp>
#include <caf/resumable.hpp>
#include <caf/scheduler/abstract_coordinator.hpp>

#include "jobs/thread_pool.hpp"

namespace troupe::detail {

/// An actor that gets a message becomes ready. It runs only when the owner of the scheduler says so.
class PoolScheduler final : public caf::scheduler::abstract_coordinator {
 public:
  /// What a running actor has as its context().
  struct Thread final : caf::execution_unit {
    Thread(PoolScheduler& of, std::size_t place) : execution_unit(&of.system()), scheduler(&of), number(place) {}
    void exec_later(caf::resumable* actor) override { scheduler->enqueue(actor); }

    PoolScheduler* scheduler;
    std::size_t number;
  };

  PoolScheduler(caf::actor_system& system, ThreadPool& pool) : abstract_coordinator(system), pool_(pool) {}

  /// Runs the actors that are ready now, in parallel. An actor may call this.
  void run_ready_in_parallel() {
    const std::vector<caf::resumable*> actors = take_ready();
    pool_.run(actors.size(), [&](std::size_t index, std::size_t thread) { resume(actors[index], thread); });
  }
  /// Runs actors on this thread until none is ready.
  void run_until_idle() {
    for (auto actors = take_ready(); !actors.empty(); actors = take_ready()) {
      for (caf::resumable* actor : actors) resume(actor, 0);
    }
  }

  void enqueue(caf::resumable* actor) override {
    const std::scoped_lock lock(mutex_);
    ready_.push_back(actor);
  }
  void start() override {}
  void stop() override { run_until_idle(); }
  caf::actor_clock& clock() noexcept override { return clock_; }

 private:
  std::vector<caf::resumable*> take_ready() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(ready_, {});
  }
  void resume(caf::resumable* actor, std::size_t thread) {
    Thread context(*this, thread);
    const bool has_more = actor->resume(&context, max_throughput()) == caf::resumable::resume_later;
    has_more ? enqueue(actor) : intrusive_ptr_release(actor);
  }

  ThreadPool& pool_;
  std::mutex mutex_;
  std::vector<caf::resumable*> ready_;
  caf::detail::test_actor_clock clock_;  ///< It stands still. Time is ticks here, and no actor sets a timeout.
};

}  // namespace troupe::detail
