// The window and the command line, for a game of your own. Main thread only.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include <troupe/scene.hpp>

namespace troupe {

/// What a program adds to Troupe's command line.
struct Game {
  std::string name = "troupe";              ///< As the help shows it.
  std::map<std::string, Package> packages;  ///< For scenes to list, beside the shipped ones.
  std::string scene;                        ///< What `play` opens by default, and the program with no arguments.
  /// Troupe's own config/ and assets/ are looked for in share/troupe, beside the program or one folder up, and then
  /// here. The CMake target sets this to the Troupe that the program is built with.
  std::filesystem::path data_folder = TROUPE_DATA_FOLDER;

  /// The folder that the running program is in, where CMake's troupe_bundle puts the game's own files.
  static std::filesystem::path folder() { return detail::program_folder(); }
};

/// Does what `troupe` does with these arguments, and returns the exit status.
///
///     int main(int argc, char** argv) {
///       return troupe::run_command_line(argc, argv, {.name = "rain", .packages = {{"rain", set_up_rain}}});
///     }
int run_command_line(int argc, char** argv, const Game& game = {});

}  // namespace troupe
