#include "session/watchdog.hpp"

#include <cstdlib>

#include <fmt/format.h>

#include "console/console.hpp"
#include "console/options.hpp"

namespace troupe::app {
namespace {

constexpr std::chrono::seconds round(1);
/// Counting rounds, and not reading the clock, keeps a program that was suspended from seeming stuck.
constexpr int rounds_of_patience = 5;
constexpr int rounds_of_patience_at_the_end = 2;

void name_culprits(const World& world, int seconds) {
  for (const std::string& culprit : world.at_work()) {
    tell(fmt::format("troupe: this tick has run for {} seconds, and is waiting for {}", seconds, culprit));
  }
}

}  // namespace

Watchdog::Watchdog() try : thread_([this] { keep_watch(); }) {
} catch (const std::system_error& refusal) {
  throw Error(fmt::format("the system allows no more threads ({}); ask for fewer", refusal.what()), {});
}

Watchdog::~Watchdog() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  woken_.notify_one();
  thread_.join();
}

void Watchdog::tick_begins(const World& world) {
  const std::scoped_lock lock(mutex_);
  ticking_ = &world;
  rounds_ = 0;
}

void Watchdog::tick_ends() {
  const std::scoped_lock lock(mutex_);
  ticking_ = nullptr;
}

void Watchdog::keep_watch() {
  std::unique_lock lock(mutex_);
  while (!woken_.wait_for(lock, round, [this] { return stopping_; })) {
    if (ticking_ == nullptr) continue;
    const int seconds = rounds_++;
    const bool giving_up = interrupted() && seconds >= rounds_of_patience_at_the_end;
    if (giving_up || seconds == rounds_of_patience) name_culprits(*ticking_, seconds);
    if (giving_up) std::_Exit(exit_failure);
  }
}

}  // namespace troupe::app
