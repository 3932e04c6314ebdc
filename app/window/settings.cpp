#include "window/settings.hpp"

#include <fmt/core.h>

#include <troupe/document.hpp>
#include <troupe/files.hpp>
#include <troupe/user_files.hpp>

namespace troupe::app {
namespace {

constexpr Int settings_version = 1;

}  // namespace

SettingsFile::SettingsFile(const std::filesystem::path& folder, Report report) : report_(std::move(report)) {
  if (folder.empty()) return;
  file_ = folder / "settings.toml";
  try {
    if (std::error_code ignored; exists(file_, ignored)) read();
  } catch (const Error& damage) {
    try {
      report_(fmt::format("{}\nthe file is now {}, and the settings are back at their defaults", damage.what(),
                          printable(set_aside(file_).string())));
    } catch (const Error&) {
      give_up(damage.what());
    }
  }
}

void SettingsFile::read() {
  Files files;
  const Node document = read_document(files, file_);
  if (document.at("version").integer(1) > settings_version) {
    return give_up(printable(file_.string()) + ": a later release of Troupe wrote this file");
  }
  document.allow_only({"version", "volume", "muted"});
  Settings stored;
  if (const Node* volume = document.find("volume")) stored.volume = volume->integer(0, 100);
  if (const Node* muted = document.find("muted")) stored.muted = muted->boolean();
  settings_ = stored;
}

void SettingsFile::set(const Settings& settings) {
  settings_ = settings;
  if (file_.empty()) return;
  try {
    write_atomically(file_, fmt::format("version = {}\nvolume = {}\nmuted = {}\n", settings_version, settings.volume,
                                        settings.muted));
  } catch (const Error& error) {
    give_up(error.what());
  }
}

void SettingsFile::give_up(const std::string& why) {
  report_(why + "\nsettings will not be saved");
  file_.clear();
}

}  // namespace troupe::app
