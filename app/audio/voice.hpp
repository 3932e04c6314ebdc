// One sound as it plays, at the mixer's rate. Use a Voice from one thread at a time.
#pragma once

#include <array>
#include <span>

#include <troupe/audio.hpp>

#include "audio/clip.hpp"
#include "audio/decoder.hpp"

namespace troupe::app {

inline constexpr int mix_rate = 44'100;

class Voice {
 public:
  /// The clip must have bytes.
  Voice(const Clip& clip, const audio::Manner& manner);

  /// With a negative second, from the file's own loop point.
  void loop_from(double second);
  void fade_to(double volume, double seconds);
  /// Fades to nothing, and ends.
  void fade_out(double seconds);

  bool is_over() const { return frames_past_end_ >= 3 || (is_leaving_ && frames_of_fade_ == 0); }
  /// The energy that it has yet to give out.
  double audibility() const;
  void add_to(std::span<Stereo> mix, float gain);

 private:
  void take_frame();

  Decoder decoder_;
  double loudness_;
  double step_;  ///< Of the file's frames, for each of the mixer's.
  Stereo pan_;
  double volume_;
  double volume_step_ = 0;
  Int frames_of_fade_ = 0;
  bool is_leaving_ = false;
  std::optional<Int> loop_point_;
  std::array<Stereo, 4> frames_{};
  double between_ = 0;  ///< How far it is from the second of those to the third.
  int frames_past_end_ = 0;
};

}  // namespace troupe::app
