// What the window remembers between runs. It needs no display. Use a SettingsFile from one thread.
#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include <troupe/value.hpp>

namespace troupe::app {

struct Settings {
  Int volume = 80;  ///< From 0 to 100.
  bool muted = false;
  Int music = 100;  ///< Of `volume`, as is the next.
  Int effects = 100;
  bool full_screen = false;
  Int width = 0;  ///< Of the window, once the player has changed that.
  Int height = 0;
};

/// Trouble with the file never stops a game: it is reported, and play goes on with what is in memory.
class SettingsFile {
 public:
  using Report = std::function<void(const std::string&)>;

  /// A damaged file is set aside, and one from a later release is left alone. With an empty folder nothing is kept.
  SettingsFile(const std::filesystem::path& folder, Report report);

  const Settings& get() const { return settings_; }
  void set(const Settings& settings);

 private:
  void read();
  void give_up(const std::string& why);

  std::filesystem::path file_;  ///< Empty once it must not, or cannot, be written.
  Report report_;
  Settings settings_;
};

}  // namespace troupe::app
