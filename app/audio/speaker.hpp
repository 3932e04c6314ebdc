// Plays sound effects. With no audio device it plays nothing, and says nothing. The window's thread only.
#pragma once

#include <SFML/Audio/Sound.hpp>
#include <SFML/Audio/SoundBuffer.hpp>
#include <vector>

#include "audio/clip.hpp"

namespace troupe::app {

class Speaker {
 public:
  /// It silences standard error for a moment, so make it before starting threads that write there.
  Speaker();

  /// Stops whatever is playing.
  void load(const std::vector<Clip>& clips);
  /// When every voice is busy, the oldest sound gives way.
  void play(std::uint32_t clip);
  /// From 0 to 1, as the ear has it.
  void set_loudness(float loudness);

 private:
  std::vector<sf::SoundBuffer> buffers_;
  std::vector<sf::Sound> voices_;  ///< None without a device.
  std::size_t next_voice_ = 0;
};

}  // namespace troupe::app
