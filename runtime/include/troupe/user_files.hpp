// Where a player's settings and saves live, and how to write them without ever losing one. Any thread, outside turns.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace troupe {

/// Troupe's folders under XDG_CONFIG_HOME and XDG_DATA_HOME, or on Windows both in AppData\Roaming. They need not exist
/// yet, and are empty if there is no home.
std::filesystem::path user_config_folder();
std::filesystem::path user_data_folder();

/// Makes the file's folder if need be. Whenever the process or the machine stops, the file holds either what it held
/// before or all of the bytes. Throws Error, and leaves the file as it was, if they cannot be written.
void write_atomically(const std::filesystem::path& file, std::string_view bytes);

/// Renames a damaged file to a free name beside it, and returns that. Throws Error if it cannot.
std::filesystem::path set_aside(const std::filesystem::path& file);

namespace detail {
/// For an exported game, which has folders of its own. Call it before any other thread starts.
void name_user_folders(std::string name);
/// Those that it makes on the way to the user's own two are private, as the XDG specification asks.
std::error_code make_folders(const std::filesystem::path& folder);
}  // namespace detail

}  // namespace troupe
