// What the runtime needs of files, beyond the standard library. Any thread.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace troupe::os {

std::filesystem::path program_file();

/// Where programs keep a user's settings, and the user's data, each in a folder of its own. Empty if there is no home.
std::filesystem::path config_home();
std::filesystem::path data_home();

/// Differs after any save, whether in place or by renaming another file over this one. A folder has none. It is asked
/// of hundreds of files between two ticks.
std::optional<std::string> stamp_of(const std::filesystem::path& file);

/// Returns only once the bytes are on the disk.
std::error_code write_through(const std::filesystem::path& file, std::string_view bytes);

/// The printable characters that no file's name may have.
std::string_view forbidden_in_names();

int process_id();

}  // namespace troupe::os
