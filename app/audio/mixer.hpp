// Adds up effects and music. It needs no device and no clock. Use a Mixer from one thread at a time.
#pragma once

#include <list>

#include "audio/voice.hpp"

namespace troupe::app {

/// Each from 0 to 1, as the ear has it.
struct Volumes {
  float music = 1;
  float effects = 1;
};

class Mixer {
 public:
  static constexpr std::size_t most_effects = 32;

  /// Whatever is playing plays on.
  void load(std::vector<Clip> clips) { clips_ = std::move(clips); }
  void set_volumes(Volumes volumes) { volumes_ = volumes; }
  /// Of those that begin together, the same effect in the same manner counts once. When every voice is busy, the least
  /// audible effect gives way, which may be the new one.
  void play(std::span<const audio::Effect> effects);
  /// Changes nothing if that is the track that it has.
  void follow(const audio::Track& track);

  void render(std::span<Stereo> mix);

 private:
  void start(const audio::Effect& effect);
  void limit(std::span<Stereo> mix);

  std::vector<Clip> clips_;
  Volumes volumes_;
  std::list<Voice> effects_;
  std::list<Voice> effects_giving_way_;
  audio::Track track_;
  std::list<Voice> music_;  ///< Of one voice, or none.
  std::list<Voice> music_giving_way_;
  float headroom_ = 1;
};

}  // namespace troupe::app
