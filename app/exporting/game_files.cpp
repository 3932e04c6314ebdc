#include "exporting/game_files.hpp"

#include <fmt/format.h>

#include <troupe/user_files.hpp>

#include "console/console.hpp"
#include "console/lower_case.hpp"
#include "exporting/engines.hpp"
#include "exporting/exported_game.hpp"
#include "playback/media.hpp"

namespace troupe::app {
namespace {

namespace fs = std::filesystem;

fs::path path_from(const fs::path& folder, const fs::path& path) {
  return absolute(path).lexically_normal().lexically_relative(absolute(folder).lexically_normal());
}

Scene load_for_window(Files& files, const fs::path& folder, Library library) {
  library.launch["window"] = "";
  return load_scene(files, folder / "scene.toml", library);
}

FileTree read_by_game(const fs::path& folder, const Library& library) {
  Files files;
  const Scene scene = load_for_window(files, folder, library);
  tell_warnings(scene.warnings);
  files.start_copying();
  load_media(files, scene, library.data_folder);
  FileTree read = files.stop_copying();
  read.insert(scene.sources.files.begin(), scene.sources.files.end());
  return read;
}

bool is_spare(const fs::path& path, const fs::path& folder) {
  const std::string name = path.generic_string();
  if (name.ends_with("_test.lua") || name.ends_with(".rec") || name.ends_with(".zip")) return true;
  std::error_code ignored;
  return exists(folder / *path.begin() / exported_games, ignored);
}

/// A path that is whole, or that leaves the folder and comes back, works only where the folder is now.
void check_loads_elsewhere(const FileTree& own, FileTree shipped, const Library& library) {
  const fs::path elsewhere = "exported";
  for (const auto& [path, copy] : own) shipped[path == "." ? elsewhere : elsewhere / path] = {copy.bytes};
  try {
    Files moved(std::move(shipped));
    load_for_window(moved, elsewhere, library);
  } catch (const Error& error) {
    throw Error(fmt::format("the game would not load on another machine; give its paths from its own folder:\n{}",
                            error.what()),
                {});
  }
}

}  // namespace

bool is_inside(const fs::path& path, const fs::path& folder) {
  if (folder.empty()) return false;
  const fs::path inner = path_from(folder, path);
  return !inner.empty() && *inner.begin() != "..";
}

tools::Parcel files_of_game(const fs::path& folder, const Library& library) {
  FileTree own;
  FileTree shipped;
  for (const auto& [file, copy] : read_by_game(folder, library)) {
    if (is_inside(file, folder)) {
      own[path_from(folder, file)] = copy;
    } else if (is_inside(file, library.data_folder)) {
      shipped[file] = copy;
    } else if (copy.bytes && !is_inside(file, user_config_folder())) {
      throw Error(fmt::format("the game reads this file, which is outside its folder; move it into '{}'",
                              folder.generic_string()),
                  {file.generic_string()});
    }
  }
  check_loads_elsewhere(own, std::move(shipped), library);

  tools::Parcel game;
  for (const fs::path& file : Files().list(folder, true)) {
    const fs::path path = file.lexically_relative(folder);
    if (!is_spare(path, folder)) game[path.generic_string()] = {bytes_of(file)};
  }
  for (const auto& [path, copy] : own) {
    if (copy.bytes) game[path.generic_string()] = {*copy.bytes};
  }
  // A parcel has only files, and the scene may name a folder that is empty.
  for (const auto& [path, copy] : own) {
    const std::string start = path.generic_string() + '/';
    const auto first = game.lower_bound(start);
    if (!copy.bytes && path != "." && (first == game.end() || !first->first.starts_with(start))) game[start + ".keep"];
  }
  return game;
}

std::optional<std::string> objection_of_windows(const std::string& name) {
  const std::string stem = in_lower_case(name.substr(0, name.find('.')));
  const bool is_port = stem.size() == 4 && (stem.starts_with("com") || stem.starts_with("lpt")) &&
                       std::isdigit(static_cast<unsigned char>(stem[3])) != 0;
  if (is_port || stem == "con" || stem == "prn" || stem == "aux" || stem == "nul") return "it is that of a device";
  if (const std::size_t at = name.find_first_of(R"(<>:"/\|?*)"); at != std::string::npos)
    return fmt::format("it has a '{}'", name[at]);
  if (name.ends_with('.') || name.ends_with(' ')) return "it ends in a dot or a space";
  if (printable(name) != name) return "it is not plain text";
  return std::nullopt;
}

void check_paths_for_windows(const tools::Parcel& game, const fs::path& folder) {
  std::map<std::string, std::string> by_lower_case;
  for (const auto& entry : game) {
    const Location file{(folder / entry.first).generic_string()};
    for (const fs::path& part : fs::path(entry.first)) {
      if (const auto objection = objection_of_windows(part.generic_string()))
        throw Error(fmt::format("Windows allows no file named '{}': {}", part.generic_string(), *objection), file);
    }
    const auto [twin, is_new] = by_lower_case.emplace(in_lower_case(entry.first), entry.first);
    if (!is_new) throw Error(fmt::format("to Windows this is the same file as '{}'; rename one", twin->second), file);
  }
}

}  // namespace troupe::app
