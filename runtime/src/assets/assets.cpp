// Finds the assets in a scene's asset folders. Runs on the thread that loads the scene.
#include <fmt/format.h>

#include <algorithm>

#include <troupe/assets.hpp>
#include <troupe/files.hpp>

#include "aseprite.hpp"
#include "font.hpp"
#include "media_files.hpp"
#include "sheet.hpp"
#include "tiled.hpp"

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
      throw Error(fmt::format("{} is also named '{}'; rename one", holder->second.generic_string(), holder->first),
                  {file.generic_string()});
    }
  }
  return found;
}

/// For the kinds of file that release 1 passed over. Of two with one name, the earlier ending wins.
FilesByName first_by_asset_name(const std::vector<fs::path>& listed, const fs::path& folder,
                                std::initializer_list<std::string_view> endings) {
  FilesByName found;
  for (const std::string_view ending : endings) {
    for (const fs::path& file : listed) {
      if (has_ending(file.generic_string(), ending)) found.merge(by_asset_name({file}, folder, {ending}));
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
      const FilesByName images = by_asset_name(listed, folder, {".png"});
      const FilesByName descriptions = by_asset_name(listed, folder, {".sheet.toml"});
      add_sheets(images, descriptions);
      for (const auto& json : first_by_asset_name(listed, folder, {".json"})) {
        if (!images.contains(json.first) || descriptions.contains(json.first) || !sheets_.contains(json.first))
          continue;
        leave_out_if_bad([&] { detail::cut_as_aseprite_says(sheets_[json.first], files_, json.second); });
      }
      add_sounds(by_asset_name(listed, folder, {".wav", ".ogg"}));
      add_newer_sounds(first_by_asset_name(listed, folder, {".flac", ".opus", ".mp3"}));
      for (const auto& font : first_by_asset_name(listed, folder, {".ttf", ".otf"})) {
        leave_out_if_bad([&] { fonts_[font.first] = detail::load_font(files_, font.first, font.second); });
      }
      for (const auto& map : first_by_asset_name(listed, folder, {".tmx", ".tmj", ".json"})) {
        leave_out_if_bad([&] {
          if (auto loaded = detail::load_tiled_map(files_, map.first, map.second, folder))
            maps_[map.first] = *std::move(loaded);
        });
      }
    });
  }

  Assets finish() {
    if (!problems_.empty()) throw Error(std::move(problems_));
    Assets assets;
    for (auto& entry : sheets_) assets.sheets.push_back(std::move(entry.second));
    for (const auto& [name, file] : sounds_) assets.sounds.push_back({name, file});
    for (auto& entry : fonts_) assets.fonts.push_back(std::move(entry.second));
    for (auto& entry : maps_) assets.maps.push_back(std::move(entry.second));
    assets.warnings = std::move(warnings_);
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

  template <class Step>
  void leave_out_if_bad(const Step& step) {
    try {
      step();
    } catch (const Error& error) {
      for (Problem problem : error.problems()) {
        problem.message += "; the file is left out";
        warnings_.push_back(std::move(problem));
      }
    }
  }

  void add_newer_sounds(const FilesByName& sounds) {
    for (const auto& sound : sounds) {
      if (sounds_.contains(sound.first) && Sound{"", sounds_[sound.first]}.is_wav_or_ogg()) continue;
      leave_out_if_bad([&] {
        detail::check_sound(files_.bytes(sound.second), {sound.second.generic_string()});
        sounds_[sound.first] = sound.second;
      });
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
      problems_.push_back(
          {{stray.generic_string()}, "no PNG lies beside this sheet: " + unknown("image", name, names)});
    }
  }

  void add_sounds(const FilesByName& sounds) {
    for (const auto& sound : sounds) {
      attempt([&] { detail::check_sound(files_.bytes(sound.second), {sound.second.generic_string()}); });
      sounds_[sound.first] = sound.second;
    }
  }

  Files& files_;
  std::map<std::string, Sheet> sheets_;
  FilesByName sounds_;
  std::map<std::string, Assets::Font> fonts_;
  std::map<std::string, Assets::Map> maps_;
  std::vector<Problem> problems_;
  std::vector<Problem> warnings_;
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

bool Sound::is_wav_or_ogg() const {
  return has_ending(file.generic_string(), ".wav") || has_ending(file.generic_string(), ".ogg");
}

std::uint32_t Assets::font_index(std::string_view name) const { return index_by_name(fonts, "font", name); }

std::uint32_t Assets::map_index(std::string_view name) const { return index_by_name(maps, "map", name); }

std::uint32_t Assets::sheet_index(std::string_view name) const { return index_by_name(sheets, "sprite", name); }

std::uint32_t Assets::sound_index(std::string_view name) const { return index_by_name(sounds, "sound", name); }

Assets load_assets(Files& files, const std::vector<fs::path>& folders) {
  AssetIndex index(files);
  for (const fs::path& folder : folders) index.add(folder);
  return index.finish();
}

}  // namespace troupe
