// Drives ticks with plain threads, or with none. ThreadSanitizer can follow these, where it cannot follow CAF.
#include <atomic>
#include <future>
#include <vector>

#include "model/ticker.hpp"

namespace troupe::detail {
namespace {

class ThreadDriver final : public Driver {
 public:
  ThreadDriver(Ticker& ticker, int threads) : ticker_(ticker), threads_(static_cast<std::size_t>(threads)) {}

  void play(const std::function<bool()>& go_on) override {
    do {
      run_hosts(ticker_.begin_tick());
      ticker_.commit();
    } while (go_on());
  }

 private:
  void run_hosts(std::span<const HostId> hosts) {
    std::atomic<std::size_t> taken = 0;
    const auto work = [&] {
      for (std::size_t next = taken++; next < hosts.size(); next = taken++) ticker_.run_host(hosts[next]);
    };
    std::vector<std::future<void>> helpers;
    while (helpers.size() + 1 < std::min(threads_, hosts.size()))
      helpers.push_back(std::async(std::launch::async, work));
    work();
    for (auto& helper : helpers) helper.get();
  }

  Ticker& ticker_;
  std::size_t threads_;
};

}  // namespace

std::unique_ptr<Driver> make_thread_driver(Ticker& ticker, int threads) {
  return std::make_unique<ThreadDriver>(ticker, threads);
}

}  // namespace troupe::detail
