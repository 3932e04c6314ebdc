// troupe mod: installs, lists, switches and removes a player's mods, and packs an author's.
#include <fmt/format.h>

#include <troupe/user_files.hpp>

#include "commands/commands.hpp"
#include "console/console.hpp"
#include "playback/media.hpp"
#include "session/installed_mods.hpp"

namespace troupe::app {
namespace {

namespace fs = std::filesystem;

/// Throws Error unless it loads into the game, pictures and all.
void try_out(const fs::path& mod, const Options& options, Library library) {
  library.mods = {{mod}};
  Files files;
  const Scene scene = load_scene(files, find_scene(options.game, library), library);
  load_media(files, scene, library.data_folder);
  tell_warnings(scene.warnings);
}

int report(const std::string& line) { return show(printable(line) + '\n') ? 0 : exit_failure; }

int switch_mod(const std::string& name, bool on) {
  const InstalledMod mod = installed_mod(name);
  switch_installed_mod(mod, on);
  return report(fmt::format("'{}' is switched {}.", mod.label.name, on ? "on" : "off"));
}

}  // namespace

int mod_add_command(const Options& options, const Library& library) {
  const fs::path source = options.subject;
  Files files;
  const std::string name = tools::read_mod_label(files, source).name;
  try_out(source, options, library);
  const std::string zip = files.is_file(source) ? files.bytes(source) : tools::zip_folder(files, source);
  const fs::path place = mods_folder(true) / (name + ".zip");
  std::vector<InstalledMod> older = installed_mods();
  std::erase_if(older, [&](const InstalledMod& mod) { return mod.label.name != name; });
  for (const InstalledMod& mod : older) {
    if (is_directory(mod.path))
      throw Error(fmt::format("'{}' is installed already, as the folder {}", name, mod.path.generic_string()), {});
  }
  write_atomically(place, zip);
  for (const InstalledMod& mod : older) {
    if (mod.path != place) remove(mod.path);
  }
  return report(fmt::format("{} '{}'. It is switched on for: {} play", older.empty() ? "Installed" : "Updated", name,
                            options.program));
}

int mod_list_command(const Options& options, const Library& library) {
  const std::vector<InstalledMod> mods = installed_mods();
  if (mods.empty()) tell(fmt::format("no mods are installed; try: {} mod add PATH", options.program));
  for (const auto& [path, on, label] : mods) {
    std::string state = on ? "on" : "off";
    try {
      try_out(path, options, library);
    } catch (const Error& error) {
      state = "broken";
      tell(error.what());
    }
    std::string line = fmt::format("{:<20} {:<6}", label.name, state);
    for (const std::string& part :
         {label.version, label.title, label.author.empty() ? "" : "by " + label.author, label.description}) {
      if (!part.empty()) line += "  " + part;
    }
    if (report(line.substr(0, line.find_last_not_of(' ') + 1)) != 0) return exit_failure;
  }
  return 0;
}

int mod_remove_command(const Options& options, const Library& /*library*/) {
  const InstalledMod mod = installed_mod(options.subject);
  // `add` makes only zips, so a folder may be the one copy of somebody's work.
  if (is_directory(symlink_status(mod.path))) {
    throw Error(fmt::format("'{}' is a folder that was put there by hand, so it is left for you to remove: {}",
                            mod.label.name, mod.path.generic_string()),
                {});
  }
  remove(mod.path);
  return report(fmt::format("Removed '{}'. A save keeps its chips, should it come back.", mod.label.name));
}

int mod_on_command(const Options& options, const Library& /*library*/) { return switch_mod(options.subject, true); }
int mod_off_command(const Options& options, const Library& /*library*/) { return switch_mod(options.subject, false); }

int mod_pack_command(const Options& options, const Library& library) {
  Files files;
  const std::string name = tools::read_mod_label(files, options.subject).name;
  try_out(options.subject, options, library);
  const fs::path zip = name + ".zip";
  write_atomically(zip, tools::zip_folder(files, options.subject));
  return report(
      fmt::format("Wrote {0}. A player installs it with: {1} mod add {0}", zip.generic_string(), options.program));
}

}  // namespace troupe::app
