// How long a cache line takes to cross between two threads' cores. On a virtual machine that can change threefold from
// one second to the next, and with it what a second thread is worth.
#include <atomic>
#include <chrono>
#include <cstdio>
#include <thread>

int main() {
  using Clock = std::chrono::steady_clock;
  alignas(64) std::atomic<long> crossings = 0;
  const std::jthread partner([&](const std::stop_token& stop) {
    for (long odd = 1; !stop.stop_requested();) {
      if (crossings != odd) continue;
      crossings = odd + 1;
      odd += 2;
    }
  });
  const auto there_and_back = [&] {
    for (const long odd = ++crossings; crossings == odd;) {
    }
  };

  there_and_back();  // The partner may be slow to start.
  const Clock::time_point began = Clock::now();
  long trips = 0;
  // Reading the clock takes as long as a crossing.
  while (++trips % 64 != 0 || Clock::now() - began < std::chrono::milliseconds(20)) there_and_back();
  const std::chrono::duration<double, std::nano> took = Clock::now() - began;
  std::printf("{\"ns\":%.0f}\n", took.count() / double(2 * trips));
}
