// Loads a scene: its settings, then packages, assets and scripts, and last its objects.
#include <troupe/scene.hpp>

#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/fail.hpp"
#include "records/fields.hpp"
#include "scene/data_folder.hpp"
#include "scene/highest_limits.hpp"
#include "scene/mods.hpp"
#include "scene/recorded_scene.hpp"
#include "scene/scene_objects.hpp"
#include "scene/seats.hpp"
#include "scene/warnings.hpp"
#include "script/loading/loading.hpp"

namespace troupe {
namespace {

namespace fs = std::filesystem;

Limits read_limits(const Node& table) {
  const auto limits = table.record<Limits>();
  for (const Node& entry : table.entries()) {
    entry.integer(1, std::get<Int>(type_of<Limits>().field(entry.key()).get(&detail::highest_limits)));
  }
  return limits;
}

void make_room_for(Int crowd, Limits& limits) {
  constexpr Int bytes_each = 256;
  constexpr Int script_bytes_each = 8192;
  limits.population = std::max(limits.population, std::min(2 * crowd, detail::highest_limits.population));
  limits.tick_bytes = std::max(limits.tick_bytes, crowd * bytes_each);
  limits.script_bytes = std::max(limits.script_bytes, crowd * script_bytes_each);
}

WindowSettings read_window(const Node& table, const WindowSettings& defaults) {
  auto window = table.record(defaults);
  constexpr Number longest_side = 8192;
  if (std::min(window.size.x, window.size.y) < 1 || std::max(window.size.x, window.size.y) > longest_side) {
    table.at("size").fail(fmt::format("each side of 'size' must be from 1 to {}", longest_side));
  }
  if (const Node* background = table.find("background")) background->integer(0, draw::white);
  return window;
}

class SceneLoader {
 public:
  SceneLoader(Files& files, const Node& document, const Library& library,
              const detail::RecordedTerms* recorded = nullptr)
      : files_(files),
        document_(document),
        library_(library),
        recorded_(recorded),
        folder_(fs::path(document.where().file).parent_path()) {}

  Scene load(const std::vector<fs::path>& more_scripts, const std::vector<Library::Mod>& mods) {
    contents_.scripts = std::make_shared<detail::Scripts>();
    scene_.file = document_.where().file;
    scene_.sources = {.data_folder = library_.data_folder, .launch = library_.launch, .mods = mods};
    for (const Library::Mod& mod : mods) add_mod(mod);
    attempt("limits", [&](const Node& table) { scene_.limits = read_limits(table); });
    if (recorded_ != nullptr) scene_.limits = recorded_->limits;
    if (library_.crowd) make_room_for(*library_.crowd, scene_.limits);
    const bool packages_installed = attempt("packages", [&](const Node& list) { install_all(list); });
    for (const detail::Mod& mod : mods_) install_for(mod);
    if (!installed_.contains("store")) attempt("store", [&](const Node& name) { read_store_name(name); });
    if (!installed_.contains("seat"))
      attempt("seat", [&](const Node& list) { scene_.seats = detail::read_seats(list); });
    if (!installed_.contains("online")) attempt("online", [&](const Node& table) { read_online(table); });
    attempt("window", [&](const Node& table) { scene_.window = read_window(table, scene_.window); });
    attempt("controls", [&](const Node& name) { read_controls(name); });
    problems_.attempt(document_.where(), [&] { check_keys(); });
    problems_.attempt(document_.where(), [&] { load_assets(); });
    if (!packages_installed) problems_.throw_if_any();  // All that follows would only echo that.

    problems_.attempt(document_.where(), [&] { load_scripts(more_scripts); });
    for (const auto& check : checks_) problems_.attempt(document_.where(), [&] { check(catalog_); });
    contents_.schema = std::make_shared<detail::Schema>(std::move(catalog_), model(), problems_);
    contents_.objects = std::make_shared<detail::SceneObjects>();
    attempt("object", [&](const Node& objects) {
      contents_.objects = std::make_shared<detail::SceneObjects>(
          detail::read_objects(objects.items(), contents_.schema, scene_.limits, library_.crowd));
    });
    if (!problems_.empty()) throw Error(with_hint_of_packages(contents_.scripts->sifted(problems_.found())));
    return std::move(scene_);
  }

 private:
  template <class Read>
  bool attempt(std::string_view key, Read read) {
    const Node* node = document_.find(key);
    return node == nullptr || problems_.attempt(node->where(), [&] { read(*node); });
  }

  detail::Model model() const { return recorded_ == nullptr ? detail::newest_model : recorded_->model; }

  std::vector<std::string> package_names() const {
    return detail::names_of(library_.packages, [](const auto& package) { return package.first; });
  }

  /// A name that is like none that the scene knows may well be a package's.
  std::vector<Problem> with_hint_of_packages(std::vector<Problem> problems) const {
    const auto missing = std::ranges::find_if(problems, [](const Problem& problem) {
      return problem.message.starts_with("unknown ") && problem.message.find("did you mean") == std::string::npos;
    });
    if (missing == problems.end() || !installed_.empty() || library_.packages.empty()) return problems;
    missing->message += fmt::format(" (the scene has no `packages`; there are {})", fmt::join(package_names(), ", "));
    return problems;
  }

  void add_mod(const Library::Mod& mod) {
    if (library_.packages.contains(mod.name)) {
      detail::fail_at({mod.path.generic_string()}, "'{}' is a package's name; give the mod another in its mod.toml",
                      mod.name);
    }
    mods_.emplace_back(files_, mod);
  }

  void install_all(const Node& list) {
    for (const Node& name : list.items()) {
      if (!library_.packages.contains(name.text())) name.fail(unknown("package", name.text(), package_names()));
      install(name.text());
    }
  }

  /// It gets the packages that it lists, but the window and the keys stay the scene's.
  void install_for(const detail::Mod& mod) {
    const std::pair scenes_own(scene_.window, scene_.controls);
    if (const Node* list = mod.scene.find("packages")) install_all(*list);
    std::tie(scene_.window, scene_.controls) = scenes_own;
  }

  void install(const std::string& name) {
    if (!installed_.insert(name).second) return;
    const auto package = library_.packages.find(name);
    if (package == library_.packages.end()) detail::fail("{}", unknown("package", name, package_names()));
    const Node no_settings;
    const Node* settings = document_.find(name);
    Int newest = 1;
    Setup setup{catalog_,
                files_,
                library_.data_folder,
                folder_,
                settings == nullptr ? no_settings : *settings,
                library_.launch,
                [&](Int declared) { return revision_to_play(name, newest = declared); }};
    setup.warn = [this](Problem problem) { scene_.warnings.push_back(std::move(problem)); };
    for (const detail::Mod& mod : mods_) setup.mods.push_back(mod.part_for(name));
    package->second(setup);
    const Int revision = scene_.sources.revisions[name] = revision_to_play(name, newest);
    if (revision > newest) {
      detail::fail("this needs revision {} of the rules of '{}', and the newest here is {}; update Troupe", revision,
                   name, newest);
    }
    for (const std::string& needed : setup.needs) install(needed);
    script_paths_.insert(script_paths_.end(), setup.scripts.begin(), setup.scripts.end());
    asset_folders_.insert(asset_folders_.end(), setup.assets.begin(), setup.assets.end());
    if (!setup.controls.empty()) scene_.controls = setup.controls;
    if (setup.window) scene_.window = *setup.window;
    if (setup.check) checks_.push_back(std::move(setup.check));
    if (setup.after_tick) scene_.after_tick.push_back(std::move(setup.after_tick));
    if (setup.after_frame) scene_.after_frame.push_back(std::move(setup.after_frame));
  }

  Int revision_to_play(const std::string& package, Int newest) const {
    if (recorded_ == nullptr) return newest;
    return recorded_->revisions.contains(package) ? recorded_->revisions.at(package) : 1;
  }

  std::string shipped_or_beside(const Node& name) const {
    return name.text().ends_with(".toml") ? (folder_ / name.text()).generic_string() : name.text();
  }

  void read_controls(const Node& name) {
    scene_.controls = shipped_or_beside(name);
    scene_.controls_named_at = name.where();
  }

  void read_online(const Node& table) {
    table.allow_only({"scene", "luggage"});
    scene_.online.scene = shipped_or_beside(table.at("scene"));
    const Node* luggage = table.find("luggage");
    if (luggage == nullptr) return;
    if (std::ranges::count(luggage->text(), '.') != 1) luggage->fail("'luggage' names a field, as COMPONENT.FIELD");
    scene_.online.luggage = luggage->text();
  }

  void read_store_name(const Node& name) {
    scene_.store = name.text();
    if (scene_.store.empty() || scene_.store.size() > 100 || scene_.store.find_first_of("./\\") == 0 ||
        scene_.store.find_first_of("/\\:\n\t") != std::string::npos || printable(scene_.store) != scene_.store) {
      name.fail("'store' is a name for a file, such as \"my_game\", and not a path");
    }
  }

  void check_keys() const {
    std::vector<std::string> keys{"object", "scripts", "packages", "assets", "controls", "limits",
                                  "window", "store",   "mods",     "seat",   "online"};
    keys.insert(keys.end(), installed_.begin(), installed_.end());
    document_.allow_only(keys);
  }

  void load_assets() {
    if (const Node* listed = document_.find("assets")) {
      for (const Node& folder : listed->items()) {
        files_.list(asset_folders_.emplace_back(folder_ / folder.text()), false, folder.where());
      }
    } else if (files_.is_folder(folder_ / "assets")) {
      asset_folders_.push_back(folder_ / "assets");
    }
    Assets assets = troupe::load_assets(files_, asset_folders_);
    for (const detail::Mod& mod : mods_) mod.add_assets(assets);
    catalog_.assets(std::move(assets));
    scene_.assets = detail::declarations_of(catalog_).assets;
  }

  void load_scripts(const std::vector<fs::path>& more_scripts) {
    const fs::path shipped = library_.data_folder / "assets";
    const detail::Provenance own{.own = true};
    std::vector<detail::ScriptSource> sources{{{.shipped = true, .last_resort = true}, shipped / "modules"}};
    for (const fs::path& path : script_paths_) {
      sources.push_back({{.shipped = files_.is_within(path, shipped)}, path, document_.where()});
    }
    if (const Node* listed = document_.find("scripts")) {
      for (const Node& path : listed->items()) sources.push_back({own, folder_ / path.text(), path.where()});
    } else {
      sources.push_back({own, folder_ / ".", document_.where()});
    }
    for (const fs::path& path : more_scripts) sources.push_back({own, path});
    detail::Homes homes{{"", folder_}};
    for (const detail::Mod& mod : mods_) {
      homes[mod.name] = mod.folder;
      for (const fs::path& path : mod.scripts)
        sources.push_back({{true, mod.name}, path, {mod.folder.generic_string()}});
    }
    contents_.scripts = detail::load_scripts(files_, sources, homes, model(), scene_.limits, catalog_, problems_);
    scene_.own_kinds = contents_.scripts->own_kinds;
  }

  Files& files_;
  const Node& document_;
  const Library& library_;
  const detail::RecordedTerms* recorded_;
  const fs::path folder_;
  Scene scene_;
  detail::SceneContents& contents_ = detail::contents_of(scene_);
  Catalog catalog_;
  detail::Problems problems_;
  std::vector<detail::Mod> mods_;
  std::set<std::string> installed_;
  std::vector<std::function<void(const Catalog&)>> checks_;
  std::vector<fs::path> script_paths_;
  std::vector<fs::path> asset_folders_;
};

}  // namespace

fs::path find_scene(const std::string& scene, const Library& library) {
  std::error_code ignored;
  fs::path given = scene;
  const fs::path shipped = detail::with_data(library).data_folder / "config" / "scenes";
  const bool bare_name = !given.has_parent_path() && !given.has_extension();
  if (Files().is_file(given / "scene.toml")) return given / "scene.toml";
  if (bare_name && !fs::is_regular_file(given, ignored) && fs::exists(shipped / (scene + ".toml"), ignored)) {
    return shipped / (scene + ".toml");
  }
  if (Files().is_folder(given))
    detail::fail("the folder '{0}' has no scene.toml; if it is a mod, try: troupe play --mod {0}", scene);
  if (given.extension() == ".rec") detail::fail("'{0}' is a recording, not a scene; try: troupe replay {0}", scene);
  if (given.extension() == ".lua") detail::fail("'{}' is a script; name the scene, or the folder that has it", scene);
  if (!bare_name || fs::exists(given, ignored)) return given;

  std::vector<std::string> names;
  for (const fs::path& file : Files().list(library.find_data() / "config/scenes", false))
    names.push_back(file.stem().generic_string());
  detail::fail("{}", unknown("scene", scene, names));
}

Scene load_scene(Files& files, const fs::path& file, const Library& library) {
  files.start_copying();
  Scene scene = load_scene(files, read_document(files, file), library);
  scene.sources.files = files.stop_copying();
  return scene;
}

Scene load_scene(Files& files, const Node& document, const Library& library,
                 const std::vector<fs::path>& more_scripts) {
  const Library located = detail::with_data(library);
  try {
    return detail::load_with_mods(files, document, located, [&](const std::vector<Library::Mod>& mods) {
      return detail::with_warnings(SceneLoader(files, document, located).load(more_scripts, mods));
    });
  } catch (const Error& error) {
    throw detail::with_hint_of_data(error, located);
  }
}

Scene detail::load_recorded_scene(Files& files, const fs::path& file, const Library& library,
                                  const RecordedTerms& terms) {
  Scene scene = SceneLoader(files, read_document(files, file), library, &terms).load({}, terms.mods);
  contents_of(scene).saved = terms.saved;
  return scene;
}

}  // namespace troupe
