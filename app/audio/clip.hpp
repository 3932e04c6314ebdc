// Sounds as their files have them, to be decoded while they play. It needs no audio device. Plain values: any thread.
#pragma once

#include <memory>
#include <vector>

#include <troupe/assets.hpp>
#include <troupe/files.hpp>

namespace troupe::app {

struct Clip {
  std::string name;
  std::shared_ptr<const std::string> bytes;  ///< Null if it cannot be played.
  double loudness = 0;                       ///< The root mean square of its first moments.
};

/// In the order of Assets::sounds. Throws Error for a WAV or Ogg that cannot be decoded. Another such file is silent,
/// and gets a warning.
std::vector<Clip> load_clips(Files& files, const Assets& assets, std::vector<Problem>& warnings);

}  // namespace troupe::app
