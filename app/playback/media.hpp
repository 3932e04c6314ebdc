// All that a window needs of a scene, read and decoded ahead of time: mistakes show before anything opens, and on a
// machine with no display too. Constant once loaded: any thread.
#pragma once

#include <memory>

#include <troupe/scene.hpp>

#include "audio/clip.hpp"
#include "input/bindings.hpp"
#include "render/atlas.hpp"

namespace troupe::app {

struct Media {
  WindowSettings window;
  Bindings bindings;
  Bindings window_keys;
  Atlas atlas;
  std::vector<Clip> clips;
  std::shared_ptr<const Assets> assets;
  Bindings prompted;                   ///< The scene's and the window's, even in a replay.
  std::filesystem::path rebound_file;  ///< For the keys that a player chooses in the game. It may be empty.
  Image icon;
};

/// In the data folder. An exported game has its own there.
inline constexpr const char* shipped_icon = "assets/icon.png";

/// Draws a tick, with its prompts filled in, to a PNG. Throws Error.
void save_screenshot(RenderList list, const Media& media, const std::filesystem::path& file);

/// For a run with no window: throws Error if the bindings that the scene names are bad. The user's are left unread.
void check_bindings(Files& files, const Scene& scene, const std::filesystem::path& data_folder);

/// Both throw Error for a bad file. The first has no sounds, and nothing of the user's. `remapping` is the file of
/// --controls, if any.
std::shared_ptr<const Media> load_pictures(Files& files, const Scene& scene, const std::filesystem::path& data_folder);
std::shared_ptr<const Media> load_media(Files& files, const Scene& scene, const std::filesystem::path& data_folder,
                                        const std::filesystem::path& remapping = {});

/// For `troupe stress`, whose window has keys of its own. The scene's objects get none.
std::shared_ptr<const Media> load_stress_media(const Scene& scene, const std::filesystem::path& data_folder);

/// For a host's scene, which brings its own bindings. Of the disk it reads the user's remapping.
std::shared_ptr<const Media> load_online_media(const Scene& scene, const std::filesystem::path& data_folder,
                                               const std::filesystem::path& remapping);

/// For a scene of the past, none of whose paths is looked for on the disk. Its bindings are those of the live game, or
/// with none the replay's keys.
std::shared_ptr<const Media> load_recorded_media(const Scene& scene, const std::filesystem::path& data_folder,
                                                 const Media* live = nullptr);

}  // namespace troupe::app
