// Where the time of each tick goes. Use it between ticks, on the thread that has the World.
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

namespace troupe {

class World;

/// A span of real time.
struct Stretch {
  std::chrono::steady_clock::time_point began;
  std::chrono::steady_clock::duration length{};

  double milliseconds() const { return std::chrono::duration<double, std::milli>(length).count(); }
};

/// The phase named "turns" is the one in which objects run.
struct PhaseTime : Stretch {
  std::string_view name;
};

/// One host's share of the turns. Two shares with the same lane never overlap.
struct HostTime : Stretch {
  std::uint32_t host = 0;
  std::uint32_t lane = 0;
};

/// Times the world's ticks for as long as it exists.
///
///     const Stopwatch stopwatch(world);
///     world.run([&] { return world.totals().ticks < 600; });
///     for (const PhaseTime& phase : stopwatch.all_ticks()) show(phase.name, phase.milliseconds());
class Stopwatch {
 public:
  explicit Stopwatch(World& world, bool time_hosts = false);

  /// The phases in order, end to end. Both are empty until a tick has been played.
  const std::vector<PhaseTime>& last_tick() const;
  const std::vector<PhaseTime>& all_ticks() const;
  /// Of all the ticks' time, from 0 to 1: the part that only one thread could work on.
  double serial_share() const;
  /// Of the last tick.
  const std::vector<HostTime>& hosts() const;

 private:
  class Readings;
  std::shared_ptr<Readings> readings_;
};

}  // namespace troupe
