// Sound effects as samples. Decoding needs no audio device. Plain values: any thread.
#pragma once

#include <cstdint>
#include <vector>

#include <troupe/assets.hpp>
#include <troupe/files.hpp>

namespace troupe::app {

struct Clip {
  std::vector<std::int16_t> samples;
  unsigned channels = 1;
  unsigned samples_per_second = 0;
};

/// In the order of Assets::sounds. Throws Error for a file that cannot be decoded.
std::vector<Clip> decode_sounds(Files& files, const Assets& assets);

}  // namespace troupe::app
