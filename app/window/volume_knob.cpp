#include "window/volume_knob.hpp"

namespace troupe::app {
namespace {

constexpr Int full_volume = 100;
constexpr Int volume_step = 10;

}  // namespace

void VolumeKnob::press(std::string_view command, Clock::time_point now) {
  Settings settings = settings_.get();
  settings.muted = command == "mute" && !settings.muted;
  if (command == "louder") settings.volume = std::min(settings.volume + volume_step, full_volume);
  if (command == "quieter") settings.volume = std::max<Int>(settings.volume - volume_step, 0);
  settings_.set(settings);
  shown_until_ = now + std::chrono::milliseconds(1500);
}

float VolumeKnob::loudness() const {
  return settings_.get().muted ? 0 : static_cast<float>(settings_.get().volume) / full_volume;
}

std::optional<Notice> VolumeKnob::notice(Clock::time_point now) const {
  if (now >= shown_until_) return std::nullopt;
  if (settings_.get().muted) return Notice{"Muted", false};
  std::string bar = "Volume ";
  for (Int level = 0; level < full_volume; level += volume_step) bar += level < settings_.get().volume ? "■" : "·";
  return Notice{bar, false};
}

}  // namespace troupe::app
