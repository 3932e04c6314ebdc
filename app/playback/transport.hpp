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
    Tick furthest = 0;  ///< That a live game has been.
    bool goes_back = false;
    bool paused = false;
    double speed = 1;
    std::optional<Tick> sought;
  };

  /// A live game has no length.
  Transport(Tick length, bool goes_back) : status_{.length = length, .goes_back = goes_back} {}

  Status status() const;
  /// At the end of a replay, playing starts it over.
  void set_paused(bool paused);
  /// Pauses, this many ticks on or back from where it is, or from where it is going.
  void step(Tick ticks);
  void seek(Tick tick);
  /// Pauses with this tick about to be played, even if it is the first.
  void stop_before(Tick tick);
  void set_speed(double speed);

  /// The tick that the world should get to in this sixtieth of a second. It may lie behind.
  Tick goal();
  /// `last` if the world can play no further.
  void reached(Tick tick, bool last = false, Tick furthest = 0);

 private:
  void aim_at(Tick tick, Tick earliest = 1);

  mutable std::mutex mutex_;
  Status status_;
  double ticks_owed_ = 0;
};

}  // namespace troupe::app
