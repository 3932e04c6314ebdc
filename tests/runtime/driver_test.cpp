// The CAF actors and the plain threads, each on a ticker that only counts.
#include <atomic>
#include <thread>

#include "support/catch.hpp"

#include "actors/actor_driver.hpp"

namespace troupe::detail {
namespace {

struct CountingTicker final : Ticker {
  std::span<const HostId> begin_tick() override { return hosts; }
  void run_host(HostId host) override {
    if (host == failing_host) throw std::runtime_error("the host broke");
    ++turns;
  }
  void commit() override { turns_at_commits.push_back(turns); }

  std::vector<HostId> hosts{0, 2, 3, 7};
  HostId failing_host = no_slot;
  std::atomic<int> turns = 0;
  std::vector<int> turns_at_commits;
};

}  // namespace

TEST_CASE("a driver commits only when every host has run, and outlives a host that fails", "[caf]") {
  CountingTicker ticker;
  const auto driver = GENERATE(make_actor_driver, make_thread_driver)(ticker, 3);
  driver->play([&] { return ticker.turns_at_commits.size() < 3; });
  CHECK(ticker.turns_at_commits == std::vector{4, 8, 12});

  ticker.failing_host = 3;
  CHECK_THROWS_WITH(driver->play([] { return true; }), "the host broke");
  CHECK(ticker.turns_at_commits.size() == 3);

  ticker.failing_host = no_slot;
  ticker.turns = 0;
  driver->play([] { return false; });
  CHECK(ticker.turns_at_commits.back() == 4);
}

TEST_CASE("a driver can be made on one thread, and used and ended on another", "[caf]") {
  CountingTicker ticker;
  auto driver = make_actor_driver(ticker, 2);
  std::thread([&] {
    driver->play([] { return false; });
    driver.reset();
  }).join();
  CHECK(ticker.turns == 4);
}

}  // namespace troupe::detail
