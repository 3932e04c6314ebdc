#include "audio/voice.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::app {
namespace {

/// Any change takes at least this long, or it would click.
constexpr double shortest_fade = 0.005;

float catmull_rom(const std::array<Stereo, 4>& frames, float Stereo::*side, float t) {
  const float a = frames[0].*side;
  const float b = frames[1].*side;
  const float c = frames[2].*side;
  const float d = frames[3].*side;
  return b + t / 2 * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
}

}  // namespace

Voice::Voice(const Clip& clip, const audio::Manner& manner)
    : decoder_(clip.bytes),
      loudness_(clip.loudness),
      step_(manner.pitch * decoder_.frames_per_second() / mix_rate),
      pan_{float(std::sqrt(std::min(1 - manner.pan, 1.0))), float(std::sqrt(std::min(1 + manner.pan, 1.0)))},
      volume_(manner.volume),
      between_(3) {}

void Voice::loop_from(double second) {
  loop_point_ = second < 0 ? decoder_.loop_point() : std::llround(second * decoder_.frames_per_second());
}

void Voice::fade_to(double volume, double seconds) {
  frames_of_fade_ = std::llround(std::max(seconds, shortest_fade) * mix_rate);
  volume_step_ = (volume - volume_) / double(frames_of_fade_);
}

void Voice::fade_out(double seconds) {
  fade_to(0, seconds);
  is_leaving_ = true;
}

double Voice::audibility() const {
  const double level = volume_ * loudness_;
  return level * level * decoder_.seconds_left() * decoder_.frames_per_second() / step_;
}

void Voice::take_frame() {
  std::optional<Stereo> frame = decoder_.next();
  if (!frame && loop_point_ && frames_past_end_ == 0) {
    decoder_.go_to(*loop_point_);
    frame = decoder_.next();
  }
  if (!frame) ++frames_past_end_;
  frames_ = {frames_[1], frames_[2], frames_[3], frame.value_or(Stereo())};
}

void Voice::add_to(std::span<Stereo> mix, float gain) {
  for (Stereo& sum : mix) {
    for (; between_ >= 1; between_ -= 1) take_frame();
    if (is_over()) return;
    const float level = gain * float(volume_);
    sum.left += catmull_rom(frames_, &Stereo::left, float(between_)) * pan_.left * level;
    sum.right += catmull_rom(frames_, &Stereo::right, float(between_)) * pan_.right * level;
    between_ += step_;
    if (frames_of_fade_ == 0) continue;
    --frames_of_fade_;
    volume_ += volume_step_;
  }
}

}  // namespace troupe::app
