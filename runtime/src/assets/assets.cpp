// Finds the sprites and sounds in a scene's asset folders. Runs on the thread that loads the scene.
#include <fmt/core.h>

#include <algorithm>

#include <troupe/assets.hpp>
#include <troupe/files.hpp>

#include "media_files.hpp"
#include "sheet.hpp"

namespace troupe {
namespace {

namespace fs = std::filesystem;
using FilesByName = std::map<std::string, fs::path>;

bool has_ending(std::string_view name, std::string_view ending) {
  const auto same = [](char wanted, char found) {
    return wanted == (found >= 'A' && found <= 'Z' ? found - 'A' + 'a' : found);
  };
  return name.size() > ending.size() && std::equal(ending.rbegin(), ending.rend(), name.rbegin(), same);
}

/// The files that have one of the endings, in any case, by their path under the folder without that ending.
FilesByName by_asset_name(const std::vector<fs::path>& listed, const fs::path& folder,
                          std::initializer_list<std::string_view> endings) {
  FilesByName found;
  for (const fs::path& file : listed) {
    const std::string path = file.lexically_normal().lexically_relative(folder.lexically_normal()).generic_string();
    for (const std::string_view ending : endings) {
      if (!has_ending(path, ending)) continue;
      const auto [holder, added] = found.emplace(path.substr(0, path.size() - ending.size()), file);
      if (added) continue;
      throw Error(fmt::format("{} is also named '{}'; rename one", holder->second.string(), holder->first),
                  {file.string()});
    }
  }
  return found;
}

/// Gathers assets folder by folder, going on after a bad file so as to report them all.
class AssetIndex {
 public:
  explicit AssetIndex(Files& files) : files_(files) {}

  void add(const fs::path& folder) {
    attempt([&] {
      const std::vector<fs::path> listed = files_.list(folder, true);
      add_sheets(by_asset_name(listed, folder, {".png"}), by_asset_name(listed, folder, {".sheet.toml"}));
      add_sounds(by_asset_name(listed, folder, {".wav", ".ogg"}));
    });
  }

  Assets finish() {
    if (!problems_.empty()) throw Error(std::move(problems_));
    Assets assets;
    for (auto& entry : sheets_) assets.sheets.push_back(std::move(entry.second));
    for (const auto& [name, file] : sounds_) assets.sounds.push_back({name, file});
    return assets;
  }

 private:
  template <class Step>
  void attempt(const Step& step) {
    try {
      step();
    } catch (const Error& error) {
      problems_.insert(problems_.end(), error.problems().begin(), error.problems().end());
    }
  }

  void add_sheets(const FilesByName& images, FilesByName descriptions) {
    std::vector<std::string> names;
    for (const auto& image : images) {
      const std::string& name = names.emplace_back(image.first);
      attempt([&] { sheets_[name] = detail::load_sheet(files_, name, image.second, descriptions[name]); });
      descriptions.erase(name);
    }
    for (const auto& [name, stray] : descriptions) {
      problems_.push_back({{stray.string()}, "no PNG lies beside this sheet: " + unknown("image", name, names)});
    }
  }

  void add_sounds(const FilesByName& sounds) {
    for (const auto& sound : sounds) {
      attempt([&] { detail::check_sound(files_.bytes(sound.second), {sound.second.string()}); });
      sounds_[sound.first] = sound.second;
    }
  }

  Files& files_;
  std::map<std::string, Sheet> sheets_;
  FilesByName sounds_;
  std::vector<Problem> problems_;
};

template <class Asset>
std::uint32_t index_by_name(const std::vector<Asset>& assets, std::string_view what, std::string_view name) {
  const auto found = std::lower_bound(assets.begin(), assets.end(), name,
                                      [](const Asset& asset, std::string_view key) { return asset.name < key; });
  if (found != assets.end() && found->name == name) return static_cast<std::uint32_t>(found - assets.begin());
  std::vector<std::string> names;
  names.reserve(assets.size());
  for (const Asset& asset : assets) names.push_back(asset.name);
  throw Error(unknown(what, name, names), Location{});
}

}  // namespace

std::uint32_t Assets::sheet_index(std::string_view name) const { return index_by_name(sheets, "sprite", name); }

std::uint32_t Assets::sound_index(std::string_view name) const { return index_by_name(sounds, "sound", name); }

Assets load_assets(Files& files, const std::vector<fs::path>& folders) {
  AssetIndex index(files);
  for (const fs::path& folder : folders) index.add(folder);
  return index.finish();
}

}  // namespace troupe
