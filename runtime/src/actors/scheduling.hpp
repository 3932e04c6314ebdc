// How CAF's threads come by their work. Any thread.
#pragma once

#include <caf/logger.hpp>

// Before each job, CAF's worker finds the actor's id for a log that we do not keep. Its dynamic_cast takes 1,300
// instructions, more than most turns. The worker is a template, so this must come before its header.
#undef CAF_PUSH_AID_FROM_PTR
#define CAF_PUSH_AID_FROM_PTR(actor) static_cast<void>(0)

#include <caf/policy/work_sharing.hpp>
#include <caf/scheduler/coordinator.hpp>

namespace troupe::detail {

/// One queue for all the threads; CAF's default walks a whole queue for each steal, and polls when idle. Unlike CAF's
/// own work sharing, an actor can send without waking another thread, and so leave the work to its own.
class Scheduling : public caf::policy::work_sharing {
 public:
  template <class Send>
  static void without_waking(Send send) {
    quiet = true;
    send();
    quiet = false;
  }

  template <class Worker>
  void internal_enqueue(Worker* worker, caf::resumable* job) {
    if (!quiet) return enqueue(worker->parent(), job);
    coordinator_data& shared = worker->parent()->data();
    const std::scoped_lock lock(shared.lock);
    shared.queue.push_back(job);
  }

  /// Threads eat into the queue from both ends. So a host tends to stay with one thread, whose cache has its objects.
  template <class Worker>
  caf::resumable* dequeue(Worker* worker) {
    coordinator_data& shared = worker->parent()->data();
    std::unique_lock lock(shared.lock);
    shared.cv.wait(lock, [&] { return !shared.queue.empty(); });
    const auto next = worker->id() % 2 == 0 ? shared.queue.begin() : std::prev(shared.queue.end());
    caf::resumable* job = *next;
    shared.queue.erase(next);
    return job;
  }

 private:
  static inline thread_local bool quiet = false;
};

}  // namespace troupe::detail
