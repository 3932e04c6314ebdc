// Scenes, and the packages that they list. Load on one thread; a loaded Scene is constant.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <troupe/catalog.hpp>
#include <troupe/document.hpp>
#include <troupe/files.hpp>
#include <troupe/limits.hpp>

#ifndef TROUPE_DATA_FOLDER  // The CMake targets define it.
#define TROUPE_DATA_FOLDER ""
#endif

namespace troupe {

class World;
struct RenderList;
struct Scene;

namespace detail {
class Schema;
struct SceneObjects;
struct Scripts;

struct SceneContents {
  std::shared_ptr<const Scripts> scripts;
  std::shared_ptr<const Schema> schema;
  std::shared_ptr<const SceneObjects> objects;
  Datum::Table saved;  ///< What the module `store` starts with.
};
inline SceneContents& contents_of(Scene& scene);
inline const SceneContents& contents_of(const Scene& scene);

/// Empty if the system will not say.
std::filesystem::path program_folder();
}  // namespace detail

/// The scene's [window] table.
struct WindowSettings {
  std::string title = "Troupe";
  Vec size{640, 360};  ///< Of the view, in its own pixels. The window scales it.
  Int background = 0x10121c;
  using record = Record<"window", &WindowSettings::title, &WindowSettings::size, &WindowSettings::background>;
};

/// What a package is given, and what it can add, when a scene lists it.
struct Setup {
  /// What one mod brings for the package. Where its name for a kind, record or asset is taken, it has "MOD:NAME".
  struct ModPart {
    std::string name;
    Node settings;  ///< The table of its scene.toml that is named after the package; may be empty.
    std::vector<std::filesystem::path> loose_files;  ///< If it has no scene.toml, the other TOML files at its top.
    /// The file that a setting names. Throws Error if that lies outside the mod.
    std::function<std::filesystem::path(const Node& path)> file;
  };

  Catalog& catalog;
  Files& files;
  const std::filesystem::path& data_folder;   ///< Holds the shipped config/ and assets/.
  const std::filesystem::path& scene_folder;  ///< Paths in the scene are relative to it.
  const Node& settings;                       ///< The scene's table that is named after the package; may be empty.
  const std::map<std::string, std::string>& launch;  ///< What the command line asks for: "autoplay", "trial", ...
  /// Call it with the newest revision of the package's rules. It returns the one to play by: an older one in the replay
  /// of an older recording. A package that never calls this is at revision 1.
  const std::function<Int(Int newest)> revision;

  std::vector<std::string> needs;              ///< Other packages.
  std::vector<std::filesystem::path> scripts;  ///< Files or folders of Lua.
  std::vector<std::filesystem::path> assets;   ///< Folders of sprites and sounds.
  std::string controls;                        ///< The key bindings to use if the scene names none.
  std::optional<WindowSettings> window;        ///< The scene's own table is laid over this.
  /// Called once scripts and assets are in the catalog: the place to throw Error for names in the package's own data.
  std::function<void(const Catalog&)> check;
  /// Called between ticks by whoever runs the scene: the place for saving, and anything else outside the world.
  std::function<void(World&)> after_tick;
  /// Called on the window's thread with each frame that it has shown. The world is busy elsewhere: leave it alone.
  std::function<void(const RenderList&)> after_frame;

  std::vector<ModPart> mods;  ///< In order. Throw Error for a bad one, here or in `check`, and it is left out.
  /// For what is wrong but stops nothing. A copy may be kept for `check`.
  std::function<void(Problem)> warn;
};

/// A named set of kinds and records.
using Package = std::function<void(Setup&)>;

/// What scenes can draw on.
struct Library {
  /// A folder or a zip.
  struct Mod {
    std::filesystem::path path;
    /// If not, only a scene with `mods = true` gets it, and a broken one is left out with a warning.
    bool required = true;
    std::string name;  ///< Set in loading.
  };

  std::map<std::string, Package> packages;
  std::filesystem::path data_folder;  ///< Holds the shipped config/ and assets/. If it is empty, they are looked for.
  std::map<std::string, std::string> launch;
  /// For stress tests: each `count` of a scene is scaled so that together they come to this, and limits make room.
  std::optional<Int> crowd;
  std::vector<Mod> mods;
  std::filesystem::path built_with = TROUPE_DATA_FOLDER;  ///< The data of the Troupe that the program is built with.

  /// `data_folder` if it is set. Otherwise share/troupe, beside the program or one folder up, or else `built_with`.
  /// Throws Error, saying what to do, if the shipped data is not there.
  std::filesystem::path find_data() const;
};

/// All that went into a scene, and so all that a recording needs to load it again.
struct SceneSources {
  FileTree files;
  std::filesystem::path data_folder;
  std::map<std::string, std::string> launch;
  std::map<std::string, Int> revisions;  ///< Of the rules of each package.
  std::vector<Library::Mod> mods;        ///< Those that were loaded.
};

/// A checked scene, from which any number of worlds can start.
struct Scene {
  /// One player's place in an online game.
  struct Seat {
    std::string name;
    std::map<std::string, std::string> objects;  ///< For each name in the key bindings, who gets its commands.
  };
  static constexpr std::size_t most_seats = 4;

  /// What the window's lobby offers, when this scene asks for it.
  struct Online {
    std::string scene;    ///< To host: a shipped one's name, or a path. "" if there is no lobby.
    std::string luggage;  ///< "COMPONENT.FIELD": the list that a player takes along. It may be "".
  };

  std::filesystem::path file;
  Limits limits;
  WindowSettings window;
  std::string controls;  ///< The name of shipped key bindings, or a path to a file of them; "" for none.
  Location controls_named_at;
  std::shared_ptr<const Assets> assets;
  std::vector<std::function<void(World&)>> after_tick;
  std::vector<std::function<void(const RenderList&)>> after_frame;
  std::vector<std::string> own_kinds;  ///< Those of the scene's own scripts, as against its packages.
  SceneSources sources;
  std::vector<Problem> warnings;  ///< Of loading.
  std::string store;              ///< The name under which `play` keeps the module `store`; "" for none.

  std::vector<Seat> seats;
  Online online;

 private:
  friend detail::SceneContents& detail::contents_of(Scene& scene);
  friend const detail::SceneContents& detail::contents_of(const Scene& scene);

  detail::SceneContents contents_;
};

inline detail::SceneContents& detail::contents_of(Scene& scene) { return scene.contents_; }
inline const detail::SceneContents& detail::contents_of(const Scene& scene) { return scene.contents_; }

/// The file for a TOML path, a folder holding scene.toml, or a shipped scene's name. Throws Error if there is none.
std::filesystem::path find_scene(const std::string& scene, const Library& library);

/// Both throw Error with every problem that they find.
Scene load_scene(Files& files, const std::filesystem::path& file, const Library& library);
Scene load_scene(Files& files, const Node& document, const Library& library,
                 const std::vector<std::filesystem::path>& more_scripts = {});

}  // namespace troupe
