#include "playback/media.hpp"

#include <SFML/System/Err.hpp>
#include <mutex>

#include <troupe/user_files.hpp>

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
  return {art, *scene.assets, load_font(shipped, data_folder / "assets/font/6x9.txt")};
}

std::shared_ptr<const Media> media_from(Files& art, Files& disk, const Scene& scene,
                                        const std::filesystem::path& data_folder, Bindings bindings,
                                        const std::string& own_keys = "window") {
  Bindings window_keys = load_bindings(disk, usual_sources(data_folder), own_keys);
  give_way(window_keys, bindings);
  Atlas atlas = atlas_from(art, disk, scene, data_folder);
  std::vector<Clip> clips = decode_sounds(art, *scene.assets);
  return std::make_shared<const Media>(Media{scene.window, std::move(bindings), std::move(window_keys),
                                             std::move(atlas), std::move(clips), scene.assets});
}

}  // namespace

void check_bindings(Files& files, const Scene& scene, const std::filesystem::path& data_folder) {
  if (!scene.controls.empty())
    load_bindings(files, {data_folder / shipped_controls}, scene.controls, scene.controls_named_at);
}

Atlas load_atlas(Files& files, const Scene& scene, const std::filesystem::path& data_folder) {
  return atlas_from(files, files, scene, data_folder);
}

std::shared_ptr<const Media> load_media(Files& files, const Scene& scene, const std::filesystem::path& data_folder,
                                        const std::filesystem::path& remapping) {
  BindingSources sources = usual_sources(data_folder);
  sources.remapping = remapping;
  return media_from(files, files, scene, data_folder,
                    load_bindings(files, sources, scene.controls, scene.controls_named_at));
}

std::shared_ptr<const Media> load_stress_media(const Scene& scene, const std::filesystem::path& data_folder) {
  Files files;
  return media_from(files, files, scene, data_folder, {}, "stress");
}

std::shared_ptr<const Media> load_online_media(const Scene& scene, const std::filesystem::path& data_folder,
                                               const std::filesystem::path& remapping) {
  Files sent(scene.sources.files);
  Files disk;
  BindingSources sources = usual_sources(data_folder);
  sources.remapping = remapping;
  sources.disk = &disk;
  return media_from(sent, disk, scene, data_folder, load_bindings(sent, sources, scene.controls));
}

std::shared_ptr<const Media> load_recorded_media(const Scene& scene, const std::filesystem::path& data_folder,
                                                 const Media* live) {
  Files recorded(scene.sources.files);
  Files disk;
  return media_from(recorded, disk, scene, data_folder,
                    live != nullptr ? live->bindings : load_bindings(disk, usual_sources(data_folder), "replay"));
}

}  // namespace troupe::app
