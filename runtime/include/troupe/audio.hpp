// How effects and music are to be played. None of it is in a hash. Plain values: any thread.
#pragma once

#include <cstdint>
#include <string>

#include <troupe/record.hpp>

namespace troupe::audio {

/// How one effect is played.
struct Manner {
  Number volume = 1;  ///< From 0 to 4.
  Number pitch = 1;   ///< From 0.125 to 8: 2 is an octave up, and twice as fast.
  Number pan = 0;     ///< From -1, the left, to 1.
  using record = Record<"troupe:manner", &Manner::volume, &Manner::pitch, &Manner::pan>;

  bool operator==(const Manner&) const = default;
};

/// One effect that a tick plays.
struct Effect {
  bool operator==(const Effect&) const = default;

  std::uint32_t sound = 0;  ///< An index into Assets::sounds.
  Manner manner;
};

/// How a piece of music is played.
struct Playing {
  Number volume = 1;  ///< From 0 to 4.
  Int fade = 0;       ///< The ticks in which it comes in, and what was playing goes out.
  bool loop = true;
  Number loop_from = -1;  ///< The second that it goes back to. If negative, the file's own loop point, or else 0.
  using record = Record<"troupe:playing", &Playing::volume, &Playing::fade, &Playing::loop, &Playing::loop_from>;
};

/// The music that a world has asked for last.
struct Track {
  std::string name;  ///< Of a sound; or "" for silence.
  Playing playing;
  Int number = 0;  ///< Another means that it starts from its beginning.
};

}  // namespace troupe::audio
