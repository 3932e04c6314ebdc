#include "scene/mods.hpp"

#include <algorithm>

#include <troupe/tools/mods.hpp>

#include "base/fail.hpp"
#include "records/scope.hpp"

namespace troupe {
namespace detail {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t longest_mod_name = 100;

fs::path confined(const Files& files, const fs::path& folder, const fs::path& path, const Location& where) {
  if (!files.is_within(path, folder))
    fail_at(where, "a mod may use only its own files, and '{}' leads outside it", path.generic_string());
  return path;
}

template <class Asset>
void merge_assets(std::vector<Asset>& all, std::vector<Asset> added, const Scope& scope) {
  for (Asset& asset : added) {
    if (std::ranges::binary_search(all, asset.name, {}, &Asset::name)) asset.name = scope.qualified(asset.name);
  }
  std::ranges::move(added, std::back_inserter(all));
  std::ranges::sort(all, {}, &Asset::name);
}

/// Gives the mod its name, unless it is among them already. One that was asked for never gives way to a namesake.
void enlist(Files& files, std::vector<Library::Mod>& mods, Library::Mod mod) {
  const std::string name = tools::read_mod_label(files, mod.path).name;
  const auto is_taken = [&] { return std::ranges::count(mods, mod.name, &Library::Mod::name) > 0; };
  const auto is_same = [&](const Library::Mod& other) {
    return files.identity(other.path) == files.identity(mod.path);
  };
  mod.name = name;
  if (std::ranges::any_of(mods, is_same) || (is_taken() && !mod.required)) return;
  for (int number = 2; is_taken(); ++number) mod.name = fmt::format("{}_{}", name, number);
  mods.push_back(std::move(mod));
}

}  // namespace

Mod::Mod(Files& files, const Library::Mod& source) : name(source.name), folder(source.path), files_(&files) {
  const std::vector<fs::path> all = files.list(folder, true);
  for (const fs::path& file : all) confined(files, folder, file, {file.generic_string()});
  if (files.is_file(folder / "scene.toml")) {
    scene = read_document(files, folder / "scene.toml");
  } else {
    std::ranges::copy_if(files.list(folder, false), std::back_inserter(loose_files_), [](const fs::path& file) {
      return file.extension() == ".toml" && file.filename() != "mod.toml";
    });
  }
  scripts = paths_or("scripts", folder);
  asset_folders_ = paths_or("assets", folder / "assets");
}

std::vector<fs::path> Mod::paths_or(std::string_view key, const fs::path& usual) const {
  const Node* listed = scene.find(key);
  if (listed == nullptr)
    return files_->is_folder(usual) ? std::vector{confined(*files_, folder, usual, {usual.generic_string()})}
                                    : std::vector<fs::path>();
  std::vector<fs::path> paths;
  for (const Node& path : listed->items())
    paths.push_back(confined(*files_, folder, folder / path.text(), path.where()));
  return paths;
}

Setup::ModPart Mod::part_for(const std::string& package) const {
  const Node* settings = scene.find(package);
  return {name, settings != nullptr ? *settings : Node(), loose_files_,
          [files = files_, home = folder](const Node& path) {
            return confined(*files, home, home / path.text(), path.where());
          }};
}

void Mod::add_assets(Assets& assets) const {
  for (const fs::path& each : asset_folders_) {
    for (const fs::path& file : files_->list(each, true)) confined(*files_, folder, file, {file.generic_string()});
  }
  Assets own = load_assets(*files_, asset_folders_);
  merge_assets(assets.sheets, std::move(own.sheets), {name});
  merge_assets(assets.sounds, std::move(own.sounds), {name});
  merge_assets(assets.fonts, std::move(own.fonts), {name});
  merge_assets(assets.maps, std::move(own.maps), {name});
  std::ranges::move(own.warnings, std::back_inserter(assets.warnings));
}

Scene load_with_mods(Files& files, const Node& document, const Library& library,
                     const std::function<Scene(const std::vector<Library::Mod>&)>& load) {
  const Node* asks = library.packages.contains("mods") ? nullptr : document.find("mods");
  const bool takes_installed = asks != nullptr && asks->boolean();
  std::vector<Library::Mod> required;
  std::vector<Library::Mod> installed;
  for (const Library::Mod& mod : library.mods) {
    if (mod.required) enlist(files, required, mod);
    // One that has been switched off since the game began is no longer there.
    const bool is_there = files.is_file(mod.path) || files.is_folder(mod.path);
    if (!mod.required && takes_installed && is_there) installed.push_back(mod);
  }
  if (installed.empty()) return load(required);

  try {
    std::vector<Library::Mod> all = required;
    for (const Library::Mod& mod : installed) enlist(files, all, mod);
    return load(all);
  } catch (const Error&) {
    // Which of them is to blame shows only by trying each.
  }
  Scene scene = load(required);
  std::vector<Problem> left_out;
  for (const Library::Mod& mod : installed) {
    try {
      std::vector<Library::Mod> more = required;
      enlist(files, more, mod);
      scene = load(more);
      required = std::move(more);
    } catch (const Error& error) {
      Problem& problem = left_out.emplace_back(error.problems().front());
      problem.message = fmt::format("the mod '{}' is left out: {}", mod.path.stem().generic_string(), problem.message);
    }
  }
  scene.warnings.insert(scene.warnings.end(), left_out.begin(), left_out.end());
  return scene;
}

}  // namespace detail

std::string tools::as_mod_name(std::string name) {
  std::ranges::replace_if(
      name, [](char letter) { return letter == ' ' || letter == ':'; }, '_');
  return name;
}

tools::ModLabel tools::read_mod_label(Files& files, const std::filesystem::path& mod) {
  if (files.list(mod, true).empty()) detail::fail_at({mod.generic_string()}, "this mod has no files");
  const std::filesystem::path full = absolute(mod / "").lexically_normal().parent_path();
  ModLabel label{(files.is_file(mod) ? full.stem() : full.filename()).generic_string()};
  Location where{mod.generic_string()};
  if (const std::filesystem::path file = mod / "mod.toml"; files.is_file(file)) {
    const Node document = read_document(files, detail::confined(files, mod, file, {file.generic_string()}));
    document.allow_only({"name", "title", "version", "author", "description"});
    const auto read = [&](const char* key, std::string& text) {
      if (const Node* found = document.find(key)) text = found->text();
    };
    read("name", label.name);
    read("title", label.title);
    read("version", label.version);
    read("author", label.author);
    read("description", label.description);
    if (const Node* name = document.find("name")) where = name->where();
  }
  const std::string& name = label.name = as_mod_name(label.name);
  if (name.empty() || name.size() > detail::longest_mod_name || name.find_first_of(".#") == 0 ||
      name.find_first_of("/\\\n\t") != std::string::npos || printable(name) != name) {
    detail::fail_at(where, "'{}' cannot be a mod's name: it must do for a file, and have up to {} bytes", name,
                    detail::longest_mod_name);
  }
  return label;
}

}  // namespace troupe
