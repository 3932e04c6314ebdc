// Writes what a run would sound like to a WAV file, a tick at a time. Use it from one thread at a time.
#pragma once

#include <troupe/world.hpp>

#include "audio/mixer.hpp"

namespace troupe::app {

/// Both throw Error if the file cannot be written.
class MixFile {
 public:
  MixFile(std::string file, std::vector<Clip> clips);

  void add(const TickOutput& tick);

 private:
  std::string file_;
  std::shared_ptr<void> handle_;
  Mixer mixer_;
};

}  // namespace troupe::app
