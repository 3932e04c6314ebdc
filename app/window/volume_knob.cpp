#include "window/volume_knob.hpp"

namespace troupe::app {
namespace {

constexpr Int full_volume = 100;
constexpr Int volume_step = 10;

}  // namespace

void VolumeKnob::press(std::string_view command, Clock::time_point now) {
  const Int step = command.ends_with("louder") ? volume_step : command.ends_with("quieter") ? -volume_step : 0;
  if (step == 0 && command != "mute") return;
  Settings settings = settings_.get();
  const auto [name, level] = command.starts_with("music")     ? std::pair("Music ", &settings.music)
                             : command.starts_with("effects") ? std::pair("Effects ", &settings.effects)
                                                              : std::pair("Volume ", &settings.volume);
  settings.muted = command == "mute" && !settings.muted;
  *level = std::clamp<Int>(*level + step, 0, full_volume);
  settings_.set(settings);

  shown_ = name;
  for (Int mark = 0; mark < full_volume; mark += volume_step) shown_ += mark < *level ? "■" : "·";
  if (settings.muted) shown_ = "Muted";
  shown_until_ = now + std::chrono::milliseconds(1500);
}

Volumes VolumeKnob::volumes() const {
  const Settings& settings = settings_.get();
  const auto share = [&](Int level) {
    return settings.muted ? 0 : float(settings.volume * level) / (full_volume * full_volume);
  };
  return {share(settings.music), share(settings.effects)};
}

std::optional<Notice> VolumeKnob::notice(Clock::time_point now) const {
  return now < shown_until_ ? std::optional(Notice{shown_, false}) : std::nullopt;
}

}  // namespace troupe::app
