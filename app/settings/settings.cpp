#include "settings/settings.hpp"

#include <fmt/format.h>

#include <troupe/document.hpp>
#include <troupe/files.hpp>
#include <troupe/user_files.hpp>

namespace troupe::app {
namespace {

constexpr Int settings_version = 2;

}  // namespace

SettingsFile::SettingsFile(const std::filesystem::path& folder, Report report) : report_(std::move(report)) {
  if (folder.empty()) return;
  file_ = folder / "settings.toml";
  try {
    if (std::error_code ignored; exists(file_, ignored)) read();
  } catch (const Error& damage) {
    try {
      report_(fmt::format("{}\nthe file is now {}, and the settings are back at their defaults", damage.what(),
                          printable(set_aside(file_).generic_string())));
    } catch (const Error&) {
      give_up(damage.what());
    }
  }
}

void SettingsFile::read() {
  Files files;
  const Node document = read_document(files, file_);
  if (document.at("version").integer(1) > settings_version) {
    return give_up(printable(file_.generic_string()) + ": a later release of Troupe wrote this file");
  }
  document.allow_only({"version", "volume", "muted", "music", "effects", "full_screen", "width", "height"});
  Settings stored;
  if (const Node* volume = document.find("volume")) stored.volume = volume->integer(0, 100);
  if (const Node* muted = document.find("muted")) stored.muted = muted->boolean();
  if (const Node* music = document.find("music")) stored.music = music->integer(0, 100);
  if (const Node* effects = document.find("effects")) stored.effects = effects->integer(0, 100);
  if (const Node* full_screen = document.find("full_screen")) stored.full_screen = full_screen->boolean();
  if (const Node* width = document.find("width")) stored.width = width->integer(0, UINT16_MAX);
  if (const Node* height = document.find("height")) stored.height = height->integer(0, UINT16_MAX);
  settings_ = stored;
}

void SettingsFile::set(const Settings& settings) {
  settings_ = settings;
  if (file_.empty()) return;
  try {
    write_atomically(file_, format_document({{{"version", settings_version},
                                              {"volume", settings.volume},
                                              {"muted", settings.muted},
                                              {"music", settings.music},
                                              {"effects", settings.effects},
                                              {"full_screen", settings.full_screen},
                                              {"width", settings.width},
                                              {"height", settings.height}}}));
  } catch (const Error& error) {
    give_up(error.what());
  }
}

void SettingsFile::give_up(const std::string& why) {
  report_(why + "\nsettings will not be saved");
  file_.clear();
}

}  // namespace troupe::app
