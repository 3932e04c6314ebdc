// troupe export: a game of Lua, with all that it takes to run on a machine that has no Troupe.
#include <set>

#include <fmt/format.h>

#include <troupe/user_files.hpp>

#include "commands/commands.hpp"
#include "console/console.hpp"
#include "console/lower_case.hpp"
#include "exporting/engines.hpp"
#include "exporting/exported_game.hpp"
#include "exporting/game_files.hpp"
#include "os/process.hpp"
#include "playback/media.hpp"

namespace troupe::app {
namespace {

namespace fs = std::filesystem;

fs::path folder_of_game(const fs::path& given) {
  fs::path folder = given.filename() == "scene.toml" ? (given / "..").lexically_normal() : given;
  std::error_code ignored;
  if (is_regular_file(folder, ignored))
    throw Error("this is a file; name the game's folder, which holds scene.toml", {given.generic_string()});
  Files().list(folder, false);  // For its error, which has the nearest match.
  return folder;
}

std::string name_of_game(const Options& options, const fs::path& folder) {
  const fs::path whole_path = absolute(folder / "").lexically_normal().parent_path();
  std::string name = options.name.empty() ? whole_path.filename().generic_string() : options.name;
  if (in_lower_case(name).ends_with(".exe")) name.resize(name.rfind('.'));
  std::optional<std::string> objection = objection_of_windows(name);
  if (name.empty() || name.starts_with('.')) objection = "it would be hidden";
  if (std::set<std::string>{"bin", "lib", "share", "troupe"}.contains(in_lower_case(name))) objection = "it is taken";
  if (!objection) return name;
  throw Error(
      fmt::format("'{}' cannot name a program and its save folder: {}; give another with --name", name, *objection),
      {});
}

bool is_named_as_zip(const fs::path& path) { return in_lower_case(path.extension().generic_string()) == ".zip"; }

/// Only a zip of the usual name is taken for an earlier export, and may be replaced.
fs::path place_of_export(const Options& options, const fs::path& folder, const std::string& usual_name) {
  fs::path place = (options.to.empty() ? folder / ".." / usual_name : fs::path(options.to)).lexically_normal();
  if (options.zip && !is_named_as_zip(place)) place += ".zip";
  const Location where{place.generic_string()};
  if (is_inside(weakly_canonical(absolute(place)), canonical(folder)))
    throw Error("this is inside the game's own folder; give another place with --to", where);
  if (exists(symlink_status(place)) && place.filename() != usual_name + ".zip")
    throw Error("this already exists, and is left as it is; remove it, or give another with --to", where);
  return place;
}

Image icon_of_game(const fs::path& folder, const Library& library) {
  Files files;
  fs::path icon = library.data_folder / shipped_icon;
  for (const fs::path& file : files.list(folder, false)) {
    if (in_lower_case(file.filename().generic_string()) == "icon.png") icon = file;
  }
  return Image::decode(files.bytes(icon), {icon.generic_string()});
}

void add_under(tools::Parcel& whole, const std::string& place, tools::Parcel part) {
  while (!part.empty()) {
    auto file = part.extract(part.begin());
    whole[place + file.key()] = std::move(file.mapped());
  }
}

void write_folder(const tools::Parcel& parcel, const fs::path& folder) {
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
  add_under(wrapped, name + '/', std::move(parcel));
  write_atomically(file, tools::zip(wrapped, {file.generic_string()}));
}

}  // namespace

int export_command(const Options& options, const Library& library) {
  const fs::path folder = folder_of_game(options.subject);
  const std::string name = name_of_game(options, folder);
  const bool for_windows = !options.windows.empty() || os::family == os::Family::windows;
  const fs::path place = place_of_export(options, folder, name + (for_windows ? "-windows" : "-linux"));
  const Location where{place.generic_string()};

  tools::Parcel game = files_of_game(folder, library);
  if (for_windows) check_paths_for_windows(game, folder);
  const Image icon = icon_of_game(folder, library);
  const fs::path package = options.windows.empty() ? detail::program_folder() : fs::path(options.windows);
  tools::Parcel parcel = for_windows ? windows_engine(name, icon, package) : linux_engine(name, library.data_folder);
  constexpr int icon_side = 128;
  parcel[std::string("share/troupe/") + shipped_icon] = {icon.fitted_to_square(icon_side).as_png(where)};
  add_under(parcel, exported_games + name + '/', std::move(game));

  const bool is_zip = is_named_as_zip(place);
  is_zip ? write_zip(std::move(parcel), name, place) : write_folder(parcel, place);
  show(fmt::format("Wrote {}. A player {}starts {}{} in it.\n", where.file, is_zip ? "unzips it, and " : "", name,
                   for_windows ? ".exe" : ""));
  return 0;
}

}  // namespace troupe::app
