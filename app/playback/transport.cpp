#include "playback/transport.hpp"

#include <algorithm>

namespace troupe::app {
namespace {

constexpr double slowest_speed = 1.0 / 16;
constexpr double fastest_speed = 32;

}  // namespace

Transport::Status Transport::status() const {
  const std::scoped_lock lock(mutex_);
  return status_;
}

void Transport::set_paused(bool paused) {
  const std::scoped_lock lock(mutex_);
  status_.paused = paused;
  if (!paused && status_.tick == status_.length && !status_.sought) aim_at(1);
}

void Transport::step(Tick ticks) {
  const std::scoped_lock lock(mutex_);
  status_.paused = true;
  aim_at(status_.sought.value_or(status_.tick) + ticks);
}

void Transport::seek(Tick tick) {
  const std::scoped_lock lock(mutex_);
  aim_at(tick);
}

void Transport::stop_before(Tick tick) {
  const std::scoped_lock lock(mutex_);
  status_.paused = true;
  aim_at(tick - 1, 0);
}

void Transport::set_speed(double speed) {
  const std::scoped_lock lock(mutex_);
  status_.speed = std::clamp(speed, slowest_speed, fastest_speed);
}

Tick Transport::goal() {
  const std::scoped_lock lock(mutex_);
  if (status_.sought) return *status_.sought;
  if (status_.paused) return status_.tick;
  ticks_owed_ += status_.speed;
  const auto whole = static_cast<Tick>(ticks_owed_);
  ticks_owed_ -= static_cast<double>(whole);
  return std::min(status_.tick + whole, status_.length);
}

void Transport::reached(Tick tick, bool last, Tick furthest) {
  const std::scoped_lock lock(mutex_);
  status_.tick = tick;
  status_.furthest = furthest;
  if (last && status_.is_replay()) status_.length = tick;
  if (status_.sought) aim_at(*status_.sought, 0);
  if (tick == status_.length && !status_.sought) status_.paused = true;
}

void Transport::aim_at(Tick tick, Tick earliest) {
  status_.sought = std::clamp(tick, status_.goes_back ? earliest : status_.tick, status_.length);
  if (status_.sought == status_.tick) status_.sought.reset();
}

}  // namespace troupe::app
