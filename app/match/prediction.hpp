// The world that a player sees: it runs ahead of the input that is certain, and goes back when a guess proves wrong.
// Nothing but its picture and its sounds ever leaves it. Use it from one thread at a time.
#pragma once

#include <map>

#include "match/seating.hpp"

namespace troupe::app {

class Prediction {
 public:
  Prediction(const Scene& scene, const WorldOptions& options) : world_(scene, options) {}

  const RenderList& picture() { return world_.output().render; }
  /// Each sound is given once, however often its tick is played.
  std::vector<audio::Effect> take_sounds() { return std::exchange(sounds_, {}); }

  /// Goes back to just before a tick that it has played on a wrong guess, and returns how many ticks that undid.
  Tick undo_from(Tick wrong);
  /// Throws Error if it could not go back.
  void play_to(Tick goal, const Seating& seating);

 private:
  Tick tick() const { return world_.snapshot().tick(); }
  void note_sounds();

  World world_;
  std::map<Tick, World::Checkpoint> checkpoints_;  ///< From before each tick that was played on a guess.
  // Sounds that have been given, by their ticks. A rollback may move a sound by a few ticks, and it is still the same.
  std::multimap<Tick, std::uint32_t> heard_;
  std::multimap<Tick, std::uint32_t> heard_but_undone_;
  std::vector<audio::Effect> sounds_;
};

}  // namespace troupe::app
