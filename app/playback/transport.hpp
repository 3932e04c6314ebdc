// Pause, step, speed and seek: the window's thread says what it wants, and the simulation's finds out how far to play.
#pragma once

#include <mutex>
#include <optional>

#include <troupe/value.hpp>

namespace troupe::app {

class Transport {
 public:
  struct Status {
    bool is_replay() const { return length != forever; }

    Tick tick = 0;
    Tick length = forever;
    bool paused = false;
    double speed = 1;
    std::optional<Tick> sought;
  };

  /// A live game has no length, and cannot go back.
  explicit Transport(Tick length = forever) : status_{.length = length} {}

  Status status() const;
  /// At the end of a replay, playing starts it over.
  void set_paused(bool paused);
  /// Pauses, this many ticks on or back from where it is, or from where it is going.
  void step(Tick ticks);
  void seek(Tick tick);
  void set_speed(double speed);

  /// The tick that the world should get to in this sixtieth of a second. It may lie behind.
  Tick goal();
  /// `last` if the world can play no further.
  void reached(Tick tick, bool last = false);

 private:
  void aim_at(Tick tick);

  mutable std::mutex mutex_;
  Status status_;
  double ticks_owed_ = 0;
};

}  // namespace troupe::app
