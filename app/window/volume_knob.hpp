// The window's keys for the volumes and mute: what they change, and what they show. The window's thread only.
#pragma once

#include <optional>

#include "audio/mixer.hpp"
#include "playback/metronome.hpp"
#include "playback/notices.hpp"
#include "settings/settings.hpp"

namespace troupe::app {

class VolumeKnob {
 public:
  explicit VolumeKnob(SettingsFile& settings) : settings_(settings) {}

  /// Takes a command of config/controls/window.toml, and passes over those that are not its own.
  void press(std::string_view command, Clock::time_point now);
  Volumes volumes() const;
  /// For a moment after each press.
  std::optional<Notice> notice(Clock::time_point now) const;

 private:
  SettingsFile& settings_;
  std::string shown_;
  Clock::time_point shown_until_;
};

}  // namespace troupe::app
