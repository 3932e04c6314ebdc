// The window's keys for volume and mute: what they change, and what they show. The window's thread only.
#pragma once

#include <optional>

#include "playback/metronome.hpp"
#include "playback/notices.hpp"
#include "window/settings.hpp"

namespace troupe::app {

class VolumeKnob {
 public:
  explicit VolumeKnob(SettingsFile settings) : settings_(std::move(settings)) {}

  /// Takes a command of config/controls/window.toml.
  void press(std::string_view command, Clock::time_point now);
  /// From 0 to 1.
  float loudness() const;
  /// For a moment after each press.
  std::optional<Notice> notice(Clock::time_point now) const;

 private:
  SettingsFile settings_;
  Clock::time_point shown_until_;
};

}  // namespace troupe::app
