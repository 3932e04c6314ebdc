// The world actor and its hosts. The world wakes the hosts that have work, the last of them to finish tells the world,
// and the world commits. Letters never travel as CAF messages; these actors only hand the tick back and forth.
//
// An object's crash is caught in its turn, so it never gets this far. If a host itself fails (say, out of memory), its
// actor dies, the world hears of it through a monitor, replaces the actor, and passes the failure to its caller.
#include "actors/actor_driver.hpp"

#include <atomic>
#include <future>
#include <mutex>
#include <thread>

#include <caf/actor_system.hpp>
#include <caf/actor_system_config.hpp>
#include <caf/event_based_actor.hpp>
#include <caf/logger.hpp>
#include <caf/send.hpp>

#include "actors/scheduling.hpp"

namespace troupe::detail {
namespace {

using Clock = std::chrono::steady_clock;
using Play = caf::atom_constant<caf::atom("play")>;
using TakeTurns = caf::atom_constant<caf::atom("turns")>;
using TurnsTaken = caf::atom_constant<caf::atom("taken")>;

/// Waking a sleeping thread takes as long as a thousand turns. So when ticks follow each other at once, a thread that
/// finds no more hosts to run stays awake through the commit, for up to this long.
constexpr std::chrono::microseconds longest_linger(500);
/// For the same reason, turns that took less than this in the last tick are all left to one thread. A caller that rests
/// between ticks is in no hurry.
constexpr std::chrono::microseconds light_work_in_a_row(60);
constexpr std::chrono::microseconds light_work_after_a_rest(1000);

/// What the caller, the world and the hosts share.
struct Stage {
  Stage(Ticker& to_drive, int thread_count) : ticker(to_drive), threads(static_cast<std::size_t>(thread_count)) {}

  /// Returns how many of the tick's hosts have yet to finish.
  std::size_t host_finished() { return hosts_at_work.fetch_sub(1, std::memory_order_acq_rel) - 1; }
  void linger(std::uint64_t during_round) const {
    const auto deadline = Clock::now() + longest_linger;
    while (hurried_round == during_round && Clock::now() < deadline) std::this_thread::yield();
  }
  void note_failure(const std::exception_ptr& what) {
    const std::lock_guard lock(failure_mutex);
    if (!failure) failure = what;
  }

  Ticker& ticker;
  const std::size_t threads;
  const std::function<bool()>* go_on = nullptr;
  std::promise<void> over;
  std::atomic<std::size_t> hosts_waiting = 0;
  std::atomic<std::size_t> hosts_at_work = 0;    ///< Those that are waiting too.
  std::atomic<std::uint64_t> hurried_round = 0;  ///< Counts ticks in a row, from the second; else it is 0.
  std::mutex failure_mutex;
  std::exception_ptr failure;
};

caf::behavior host_actor(caf::event_based_actor* self, Stage* stage, HostId id) {
  self->set_exception_handler([stage](std::exception_ptr& what) -> caf::error {
    stage->note_failure(what);
    return caf::sec::runtime_error;
  });
  return {[=](TakeTurns) {
    --stage->hosts_waiting;
    stage->ticker.run_host(id);
    const std::uint64_t round = stage->hurried_round;
    const std::size_t unfinished = stage->host_finished();
    if (unfinished == 0) {
      const auto world = caf::actor_cast<caf::actor>(self->current_sender());
      Scheduling::without_waking([&] { self->send(world, TurnsTaken::value); });
    } else if (round > 0 && unfinished < stage->threads && stage->hosts_waiting == 0) {
      stage->linger(round);
    }
  }};
}

class WorldActor final : public caf::event_based_actor {
 public:
  WorldActor(caf::actor_config& config, Stage* stage) : caf::event_based_actor(config), stage_(*stage) {}

  caf::behavior make_behavior() override {
    set_down_handler([this](const caf::down_msg& down) { replace_host(down.source); });
    return {[this](Play) { guarded([&] { begin_tick(false); }); }, [this](TurnsTaken) { end_tick(); }};
  }

  void on_exit() override {
    for (const caf::actor& host : hosts_) caf::anon_send_exit(host, caf::exit_reason::user_shutdown);
    hosts_.clear();
  }

 private:
  caf::actor hire(HostId id) { return spawn<caf::monitored + caf::lazy_init>(host_actor, &stage_, id); }

  void begin_tick(bool in_a_row) {
    const std::span<const HostId> awake = stage_.ticker.begin_tick();
    turns_began_ = Clock::now();
    if (awake.empty()) return send(this, TurnsTaken::value);
    while (hosts_.size() <= awake.back()) hosts_.push_back(hire(static_cast<HostId>(hosts_.size())));
    stage_.hosts_waiting = stage_.hosts_at_work = awake.size();
    const auto call_hosts = [&] {
      for (const HostId id : awake) {
        send(hosts_[id], TakeTurns::value);
        if (id == awake.front() && in_a_row) ++stage_.hurried_round;
      }
    };
    const bool light = last_turns_took_ < (in_a_row ? light_work_in_a_row : light_work_after_a_rest);
    light ? Scheduling::without_waking(call_hosts) : call_hosts();
  }

  void end_tick() {
    last_turns_took_ = Clock::now() - turns_began_;
    guarded([&] {
      if (stage_.failure) std::rethrow_exception(std::exchange(stage_.failure, nullptr));
      stage_.ticker.commit();
      if ((*stage_.go_on)()) return begin_tick(true);
      stage_.hurried_round = 0;
      std::exchange(stage_.over, {}).set_value();
    });
  }

  void replace_host(const caf::actor_addr& fallen) {
    const auto host = std::find(hosts_.begin(), hosts_.end(), fallen);
    if (host == hosts_.end()) return;
    *host = hire(static_cast<HostId>(host - hosts_.begin()));
    if (stage_.host_finished() == 0) end_tick();
  }

  template <class Work>
  void guarded(Work work) {
    try {
      work();
    } catch (...) {
      std::exchange(stage_.over, {}).set_exception(std::current_exception());
    }
  }

  Stage& stage_;
  std::vector<caf::actor> hosts_;
  Clock::time_point turns_began_;
  Clock::duration last_turns_took_ = Clock::duration::max();
};

struct Configuration : caf::actor_system_config {
  explicit Configuration(int threads) {
    set("scheduler.max-threads", threads);
    load<caf::scheduler::coordinator<Scheduling>>();
  }
};

class ActorDriver final : public Driver {
 public:
  ActorDriver(Ticker& ticker, int threads)
      : stage_(ticker, threads),
        configuration_(threads),
        system_(configuration_),
        world_(system_.spawn<WorldActor>(&stage_)) {
    // CAF has left this thread holding its logger, and to end the system on any other thread would wait for that.
    caf::logger::set_current_actor_system(nullptr);
  }
  ~ActorDriver() override { caf::anon_send_exit(world_, caf::exit_reason::user_shutdown); }

  void play(const std::function<bool()>& go_on) override {
    stage_.go_on = &go_on;
    std::future<void> over = stage_.over.get_future();
    caf::anon_send(world_, Play::value);
    over.get();
  }

 private:
  Stage stage_;
  Configuration configuration_;
  caf::actor_system system_;
  caf::actor world_;
};

}  // namespace

std::unique_ptr<Driver> make_actor_driver(Ticker& ticker, int threads) {
  return std::make_unique<ActorDriver>(ticker, threads);
}

}  // namespace troupe::detail
