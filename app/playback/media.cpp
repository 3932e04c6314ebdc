#include "playback/media.hpp"

#include <SFML/System/Err.hpp>
#include <mutex>

#include <troupe/user_files.hpp>

#include "console/console.hpp"
#include "input/prompts.hpp"
#include "os/files.hpp"
#include "render/screenshot.hpp"

namespace troupe::app {
namespace {

/// Every failure that matters becomes an Error that names its file; SFML's own words would only add noise.
void silence_sfml() {
  static std::once_flag once;
  std::call_once(once, [] { sf::err().rdbuf(nullptr); });
}

BindingSources usual_sources(const std::filesystem::path& data_folder) {
  const std::filesystem::path home = user_config_folder();
  return {data_folder / shipped_controls, home.empty() ? home : home / "controls"};
}

Atlas atlas_from(Files& art, Files& shipped, const Scene& scene, const std::filesystem::path& data_folder) {
  silence_sfml();
  return {art, scene.assets, load_font(shipped, data_folder / "assets/font/6x9.txt"), data_folder};
}

Bindings joined(Bindings one, Bindings other) {
  one.merge(other);
  return one;
}

Media media_from(Files& art, Files& disk, const Scene& scene, const std::filesystem::path& data_folder,
                 const Bindings& bindings, const std::string& own_keys = "window") {
  const Bindings window_keys = load_bindings(disk, usual_sources(data_folder), own_keys);
  std::vector<Problem> warnings;
  Media media{scene.window,
              bindings,
              window_keys,
              atlas_from(art, disk, scene, data_folder),
              load_clips(art, *scene.assets, warnings),
              scene.assets,
              joined(bindings, window_keys)};
  const std::filesystem::path icon = data_folder / shipped_icon;
  media.icon = Image::decode(disk.bytes(icon), {icon.generic_string()});
  tell_warnings(warnings);
  return media;
}

/// Shipped bindings are the same in every scene. A scene's own go by its title, as many are called keys.toml.
std::shared_ptr<const Media> with_rebound_file(Media media, const Scene& scene) {
  const bool is_own = scene.controls.empty() || scene.controls.ends_with(".toml");
  std::string name = is_own ? "game-" + scene.window.title.substr(0, 100) : scene.controls;
  std::ranges::replace_if(
      name,
      [](unsigned char letter) {
        return letter < ' ' || os::forbidden_in_names().find(char(letter)) != std::string_view::npos;
      },
      '_');
  if (!user_config_folder().empty()) media.rebound_file = user_config_folder() / "rebound" / (name + ".toml");
  return std::make_shared<const Media>(std::move(media));
}

/// A recording may name any file, so only a plain name of shipped bindings is looked for.
Bindings shipped_bindings_of(const Scene& scene, const std::filesystem::path& data_folder) {
  Files files;
  const std::filesystem::path folder = data_folder / shipped_controls;
  const bool is_plain = scene.controls.find_first_of("./") == std::string::npos;
  const bool is_there = is_plain && (scene.controls.empty() || files.is_file(folder / (scene.controls + ".toml")));
  return is_there ? load_bindings(files, {folder}, scene.controls) : Bindings();
}

}  // namespace

void save_screenshot(RenderList list, const Media& media, const std::filesystem::path& file) {
  Prompts{media.prompted}.fill(list);
  save_png(picture_of(list, media.atlas, media.window), file);
}

void check_bindings(Files& files, const Scene& scene, const std::filesystem::path& data_folder) {
  if (!scene.controls.empty())
    load_bindings(files, {data_folder / shipped_controls}, scene.controls, scene.controls_named_at);
}

std::shared_ptr<const Media> load_pictures(Files& files, const Scene& scene, const std::filesystem::path& data_folder) {
  const BindingSources shipped{data_folder / shipped_controls};
  return std::make_shared<const Media>(Media{
      .window = scene.window,
      .atlas = atlas_from(files, files, scene, data_folder),
      .prompted = joined(load_bindings(files, shipped, scene.controls), load_bindings(files, shipped, "window"))});
}

std::shared_ptr<const Media> load_media(Files& files, const Scene& scene, const std::filesystem::path& data_folder,
                                        const std::filesystem::path& remapping) {
  BindingSources sources = usual_sources(data_folder);
  sources.remapping = remapping;
  const Bindings bindings = load_bindings(files, sources, scene.controls, scene.controls_named_at);
  return with_rebound_file(media_from(files, files, scene, data_folder, bindings), scene);
}

std::shared_ptr<const Media> load_stress_media(const Scene& scene, const std::filesystem::path& data_folder) {
  Files files;
  return std::make_shared<const Media>(media_from(files, files, scene, data_folder, {}, "stress"));
}

std::shared_ptr<const Media> load_online_media(const Scene& scene, const std::filesystem::path& data_folder,
                                               const std::filesystem::path& remapping) {
  Files sent(scene.sources.files);
  Files disk;
  BindingSources sources = usual_sources(data_folder);
  sources.remapping = remapping;
  sources.disk = &disk;
  Bindings bindings = load_bindings(sent, sources, scene.controls);
  // A game would pause for it, and one player's glance at another window must not stop them all.
  for (auto& object : bindings) {
    for (auto& command : object.second) command.second.erase({Control::window, Control::focus_lost});
  }
  return with_rebound_file(media_from(sent, disk, scene, data_folder, bindings), scene);
}

std::shared_ptr<const Media> load_recorded_media(const Scene& scene, const std::filesystem::path& data_folder,
                                                 const Media* live) {
  Files recorded(scene.sources.files);
  Files disk;
  if (live != nullptr) return with_rebound_file(media_from(recorded, disk, scene, data_folder, live->bindings), scene);
  Media media =
      media_from(recorded, disk, scene, data_folder, load_bindings(disk, usual_sources(data_folder), "replay"));
  media.prompted.merge(shipped_bindings_of(scene, data_folder));
  return std::make_shared<const Media>(std::move(media));
}

}  // namespace troupe::app
