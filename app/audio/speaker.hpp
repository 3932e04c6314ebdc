// Plays a mixer. With no audio device it plays nothing, and says nothing. The window's thread only.
#pragma once

#include <functional>
#include <memory>

#include "audio/mixer.hpp"

namespace troupe::app {

class Speaker {
 public:
  /// It silences standard error for a moment, so make it before starting threads that write there.
  Speaker();
  ~Speaker();

  /// The device has a thread of its own, which waits meanwhile.
  void use_mixer(const std::function<void(Mixer&)>& use);

 private:
  class Stream;
  std::unique_ptr<Stream> stream_;  ///< Null without a device.
};

}  // namespace troupe::app
