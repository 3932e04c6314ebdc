// Names the object or system that holds up a tick. Budgets stop scripts, but nothing can stop C++ from outside.
#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

#include <troupe/world.hpp>

namespace troupe::app {

/// It has a thread of its own. If the user asks for the end while a tick is stuck, it ends the program.
class Watchdog {
 public:
  Watchdog();
  Watchdog(const Watchdog&) = delete;
  Watchdog& operator=(const Watchdog&) = delete;
  ~Watchdog();

  void tick_begins(const World& world);
  void tick_ends();

 private:
  void keep_watch();

  std::mutex mutex_;
  std::condition_variable woken_;
  bool stopping_ = false;
  const World* ticking_ = nullptr;
  int rounds_ = 0;  ///< That the watch has made during this tick.
  std::thread thread_;
};

}  // namespace troupe::app
