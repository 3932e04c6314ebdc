// troupe export: a game of Lua, with all that it takes to run on a machine that has no Troupe.
#include <set>

#include <fmt/format.h>

#include <troupe/user_files.hpp>

#include "commands/commands.hpp"
#include "console/console.hpp"
#include "console/lower_case.hpp"
#include "exporting/engines.hpp"
#include "exporting/exported_game.hpp"
#include "os/process.hpp"
#include "playback/media.hpp"

namespace troupe::app {
namespace {

namespace fs = std::filesystem;

/// By their names alone.
bool is_inside(const fs::path& path, const fs::path& folder) {
  if (folder.empty()) return false;
  const fs::path inner = absolute(path).lexically_normal().lexically_relative(absolute(folder).lexically_normal());
  return !inner.empty() && *inner.begin() != "..";
}

bool suits_windows(const std::string& name) {
  const std::string stem = in_lower_case(name.substr(0, name.find('.')));
  const bool is_port = stem.size() == 4 && (stem.starts_with("com") || stem.starts_with("lpt")) && stem[3] <= '9';
  const bool is_device = is_port || stem == "con" || stem == "prn" || stem == "aux" || stem == "nul";
  return !is_device && !name.empty() && name.find_first_of("<>:\"/\\|?*") == std::string::npos &&
         !name.ends_with('.') && !name.ends_with(' ') && printable(name) == name;
}

void check_game_name(const std::string& name) {
  const std::set<std::string> taken{"bin", "lib", "share", "troupe"};
  if (suits_windows(name) && !name.starts_with('.') && !taken.contains(in_lower_case(name))) return;
  throw Error(fmt::format("'{}' cannot name a program and its save folder; give another with --name", name), {});
}

void check_paths_for_windows(const tools::Parcel& game, const fs::path& folder) {
  std::map<std::string, std::string> by_lower_case;
  for (const auto& entry : game) {
    const Location file{(folder / entry.first).generic_string()};
    for (const fs::path& part : fs::path(entry.first)) {
      if (!suits_windows(part.generic_string()))
        throw Error(fmt::format("Windows allows no file named '{}'; rename it", part.generic_string()), file);
    }
    const auto [twin, is_new] = by_lower_case.emplace(in_lower_case(entry.first), entry.first);
    if (!is_new) throw Error(fmt::format("to Windows this is the same file as '{}'; rename one", twin->second), file);
  }
}

/// The folder's files, less hidden ones, and the tests, recordings and zips that the game does not read.
tools::Parcel files_of_game(const fs::path& folder, const Library& library) {
  Files files;
  Library windowed = library;
  windowed.launch["window"] = "";
  const Scene scene = load_scene(files, folder / "scene.toml", windowed);
  files.start_copying();
  load_media(files, scene, library.data_folder);
  tell_warnings(scene.warnings);
  FileTree needed = files.stop_copying();
  needed.insert(scene.sources.files.begin(), scene.sources.files.end());

  tools::Parcel game;
  for (const fs::path& file : files.list(folder, true)) {
    const std::string path = file.lexically_relative(folder).generic_string();
    const bool is_spare = path.ends_with("_test.lua") || path.ends_with(".rec") || path.ends_with(".zip");
    if (!is_spare) game[path] = {files.bytes(file)};
  }
  for (const auto& [file, copy] : needed) {
    if (!copy.bytes || is_inside(file, library.data_folder) || is_inside(file, user_config_folder())) continue;
    if (!is_inside(file, folder)) {
      throw Error(fmt::format("the game reads this file, which is outside its folder; move it into '{}'",
                              folder.generic_string()),
                  {file.generic_string()});
    }
    const fs::path path = file.lexically_relative(folder.lexically_normal());
    if (path.empty())
      throw Error("the game names this file by its whole path, which a player will not have", {file.generic_string()});
    game[path.generic_string()] = {*copy.bytes};
  }
  return game;
}

void write_folder(const tools::Parcel& parcel, const fs::path& folder) {
  if (exists(symlink_status(folder)))
    throw Error("this already exists, and is left as it is; remove it, or give another with --to",
                {folder.generic_string()});
  try {
    for (const auto& [path, file] : parcel) {
      write_atomically(folder / path, file.bytes);
      constexpr auto runnable = fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec;
      if (file.is_program) permissions(folder / path, runnable, fs::perm_options::add);
    }
  } catch (const std::exception&) {
    std::error_code ignored;
    remove_all(folder, ignored);
    throw;
  }
}

/// It has one folder at its top, so that it unpacks tidily.
void write_zip(tools::Parcel parcel, const std::string& name, const fs::path& file) {
  tools::Parcel wrapped;
  for (auto& [path, content] : parcel) wrapped[name + '/' + path] = std::move(content);
  write_atomically(file, tools::zip(wrapped, {file.generic_string()}));
}

}  // namespace

int export_command(const Options& options, const Library& library) {
  const fs::path folder = options.subject;
  const fs::path whole_path = absolute(folder / "").lexically_normal().parent_path();
  Files files;
  files.list(folder, false);
  const std::string name = options.name.empty() ? whole_path.filename().generic_string() : options.name;
  check_game_name(name);
  const bool for_windows = !options.windows.empty() || os::family == os::Family::windows;
  const fs::path package = options.windows.empty() ? detail::program_folder() : fs::path(options.windows);

  const std::string usual = name + (for_windows ? "-windows" : "-linux") + (options.zip ? ".zip" : "");
  const fs::path place = options.to.empty() ? (folder / ".." / usual).lexically_normal() : fs::path(options.to);
  const Location where{place.generic_string()};
  if (is_inside(weakly_canonical(absolute(place)), canonical(whole_path)))
    throw Error("this is inside the game's own folder; give another place with --to", where);
  if (std::error_code ignored; equivalent(place, package, ignored)) throw Error("the export reads this file", where);

  const tools::Parcel game = files_of_game(folder, library);
  if (for_windows) check_paths_for_windows(game, folder);
  const fs::path icon_file =
      files.is_file(folder / "icon.png") ? folder / "icon.png" : library.data_folder / shipped_icon;
  const Image icon = Image::decode(files.bytes(icon_file), {icon_file.generic_string()});

  tools::Parcel parcel = for_windows ? windows_engine(name, icon, package) : linux_engine(name, library.data_folder);
  constexpr int icon_side = 128;
  parcel[std::string("share/troupe/") + shipped_icon] = {icon.fitted_to_square(icon_side).as_png(where)};
  for (const auto& [path, file] : game) parcel[exported_games + name + '/' + path] = file;

  const bool is_zip = options.zip || in_lower_case(place.extension().generic_string()) == ".zip";
  is_zip ? write_zip(std::move(parcel), name, place) : write_folder(parcel, place);
  show(fmt::format("Wrote {}. A player {}starts {}{} in it.\n", where.file, is_zip ? "unzips it, and " : "", name,
                   for_windows ? ".exe" : ""));
  return 0;
}

}  // namespace troupe::app
