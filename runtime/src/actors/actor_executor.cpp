// The world actor and its hosts, one for each job id. Letters never travel as CAF messages: the world only tells the
// hosts that have work to do it.
//
// An object's crash is caught in its turn, so it never gets this far. If a host itself fails (say, out of memory), its
// actor dies, the failure goes to the world's caller, and the world hears of it through a monitor and hires another.
#include "actors/actor_executor.hpp"

#include "actors/pool_scheduler.hpp"

namespace troupe::detail {
namespace {

using Work = caf::tick_atom;

/// What the caller, the world and the hosts have in hand. A CAF message could carry these only as bare addresses.
struct Assignment {
  void note_failure(const std::exception_ptr& what) {
    const std::scoped_lock lock(mutex);
    if (!failure) failure = what;
  }
  void throw_any_failure() {
    if (failure) std::rethrow_exception(std::exchange(failure, nullptr));
  }

  const std::function<void()>* work = nullptr;
  const Job* job = nullptr;
  std::mutex mutex;
  std::exception_ptr failure;
};

caf::behavior host_actor(caf::event_based_actor* self, Assignment* assignment, JobId id) {
  self->set_exception_handler([assignment](std::exception_ptr& what) -> caf::error {
    assignment->note_failure(what);
    return caf::sec::runtime_error;
  });
  return {[=](Work) { (*assignment->job)(id, static_cast<PoolScheduler::Thread*>(self->context())->number); }};
}

class WorldActor final : public any_caf::Supervisor {
 public:
  WorldActor(caf::actor_config& config, Assignment* assignment) : Supervisor(config), assignment_(*assignment) {}

  caf::behavior make_behavior() override {
    return {[this](Work) { work(); }};
  }
  void on_exit() override {
    for (const caf::actor& host : hosts_) caf::anon_send_exit(host, caf::exit_reason::user_shutdown);
    hosts_.clear();
  }

  void call_host(JobId id) {
    while (hosts_.size() <= id) hosts_.push_back(hire(static_cast<JobId>(hosts_.size())));
    any_caf::send_unsigned(hosts_[id], Work{});  // Or a failing host would answer with an error, and end the world.
  }

 private:
  caf::actor hire(JobId id) {
    caf::actor host = spawn<caf::lazy_init>(host_actor, &assignment_, id);
    watch(host);
    return host;
  }

  void work() {
    try {
      (*assignment_.work)();
    } catch (...) {
      assignment_.note_failure(std::current_exception());
    }
  }

  void on_down(const caf::actor_addr& fallen) override {
    const auto host = std::find(hosts_.begin(), hosts_.end(), fallen);
    if (host != hosts_.end()) *host = hire(static_cast<JobId>(host - hosts_.begin()));
  }

  Assignment& assignment_;
  std::vector<caf::actor> hosts_;
};

class ActorExecutor final : public Executor {
 public:
  explicit ActorExecutor(std::size_t threads)
      : Executor(threads), caf_(pool_), world_(caf_.system.spawn<WorldActor>(&assignment_)) {
    // CAF has left this thread holding its logger, and to end the system on any other thread would wait for that.
    any_caf::let_go_of_logger();
  }
  ~ActorExecutor() override {
    caf::anon_send_exit(world_, caf::exit_reason::user_shutdown);
    scheduler().run_until_idle();
  }

  void as_world(const std::function<void()>& work) override {
    assignment_.work = &work;
    any_caf::send_unsigned(world_, Work{});
    scheduler().run_until_idle();
    assignment_.throw_any_failure();
  }

  void run(std::span<const JobId> ids, const Job& job) override {
    assignment_.job = &job;
    for (const JobId id : ids) caf::actor_cast<WorldActor*>(world_)->call_host(id);
    scheduler().run_ready_in_parallel();
    assignment_.throw_any_failure();
  }

 private:
  PoolScheduler& scheduler() { return static_cast<PoolScheduler&>(caf_.system.scheduler()); }

  Assignment assignment_;
  any_caf::System<PoolScheduler, ThreadPool> caf_;
  caf::actor world_;
};

}  // namespace

std::unique_ptr<Executor> make_actor_executor(std::size_t threads) { return std::make_unique<ActorExecutor>(threads); }

}  // namespace troupe::detail
