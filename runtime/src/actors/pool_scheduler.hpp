// A CAF scheduler on Troupe's own threads. CAF's default walks a whole queue for each steal, and polls when idle; and
// its threads hand work over inside the prebuilt library, where ThreadSanitizer cannot follow.
#pragma once

#include <limits>
#include <utility>

#include "actors/caf_versions.hpp"
#include "jobs/thread_pool.hpp"

namespace troupe::detail {

/// An actor that gets a message becomes ready. It runs only when the owner of the scheduler says so.
class PoolScheduler final : public any_caf::Scheduler {
 public:
  /// What a running actor has as its context().
  struct Thread final : any_caf::Context {
    Thread(PoolScheduler& of, std::size_t place) : any_caf::Context(of.actors_), owner(&of), number(place) {}
    void enqueue(caf::resumable* actor) override { owner->enqueue(actor); }

    PoolScheduler* owner;
    std::size_t number;
  };

  PoolScheduler(caf::actor_system& system, ThreadPool& pool)
      : any_caf::Scheduler(system), actors_(system), pool_(pool) {}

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
  void stop() override { run_until_idle(); }

 private:
  static constexpr std::size_t every_message = std::numeric_limits<std::size_t>::max();

  std::vector<caf::resumable*> take_ready() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(ready_, {});
  }
  void resume(caf::resumable* actor, std::size_t thread) {
    Thread context(*this, thread);
    const bool has_more = actor->resume(&context, every_message) == caf::resumable::resume_later;
    has_more ? enqueue(actor) : intrusive_ptr_release(actor);
  }

  caf::actor_system& actors_;
  ThreadPool& pool_;
  std::mutex mutex_;
  std::vector<caf::resumable*> ready_;
};

}  // namespace troupe::detail
