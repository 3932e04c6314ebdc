#include "support/catch.hpp"

#include <troupe/files.hpp>

#include "support/scratch.hpp"
#include "window/volume_knob.hpp"

namespace troupe::app {
namespace {

struct UserSettings {
  SettingsFile open(const std::filesystem::path& subfolder = ".") {
    return {folder.path() / subfolder, [this](const std::string& text) { reports += text; }};
  }
  std::string text(const char* name) const { return Files().bytes(folder.path() / name); }

  testing::Scratch folder;
  std::string reports;
};

}  // namespace

TEST_CASE("volume and mute are kept within range, shown for a moment, and remembered", "[settings]") {
  UserSettings user;
  SettingsFile settings = user.open("not/there/yet");
  VolumeKnob knob(settings);
  const Clock::time_point now = Clock::now();
  CHECK_FALSE(knob.notice(now));
  for (int press = 0; press < 5; ++press) knob.press("louder", now);
  CHECK(knob.volumes().effects == 1);
  knob.press("quieter", now);
  CHECK(knob.notice(now).value().text == "Volume ■■■■■■■■■·");
  CHECK_FALSE(knob.notice(now + std::chrono::seconds(5)));
  knob.press("music_quieter", now);
  knob.press("mute", now);
  knob.press("pause", now);

  SettingsFile again = user.open("not/there/yet");
  VolumeKnob next_time(again);
  CHECK(next_time.volumes().music == 0);
  next_time.press("mute", now);
  CHECK(next_time.volumes().effects == Approx(0.9));
  CHECK(next_time.volumes().music == Approx(0.81));
  CHECK(user.reports.empty());
}

TEST_CASE("damaged settings are set aside and reported, never overwritten", "[settings]") {
  UserSettings user;
  user.folder.write("settings.toml.damaged", "older");
  const std::string damaged = GENERATE("volu", "", "version = 1\nvolume = 400", "version = 1\nvolume = 5\nmutd = true");
  user.folder.write("settings.toml", damaged);
  SettingsFile settings = user.open();
  CHECK(settings.get().volume == Settings().volume);
  settings.set({.volume = 10});
  CHECK_THAT(user.reports, Catch::Contains("settings.toml.damaged2"));
  CHECK(user.text("settings.toml.damaged") == "older");
  CHECK(user.text("settings.toml.damaged2") == damaged);
  CHECK(user.open().get().volume == 10);
}

TEST_CASE("a later release's settings are left alone", "[settings]") {
  UserSettings user;
  user.folder.write("settings.toml", "version = 3\nsurround = true");
  user.open().set({.volume = 10});
  CHECK_THAT(user.reports, Catch::Contains("later release"));
  CHECK(user.text("settings.toml") == "version = 3\nsurround = true");
}

TEST_CASE("settings that cannot be saved still apply, and are complained of once", "[settings]") {
  UserSettings user;
  user.folder.write("file", "");
  SettingsFile settings = user.open("file/troupe");
  settings.set({.volume = 10});
  CHECK_THAT(std::exchange(user.reports, ""), Catch::Contains("cannot write"));
  settings.set({.volume = 20});
  CHECK(settings.get().volume == 20);
  CHECK(user.reports.empty());
}

}  // namespace troupe::app
