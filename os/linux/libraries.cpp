#include <link.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <map>

#include "os/process.hpp"

namespace troupe::os {
namespace {

namespace fs = std::filesystem;

/// Its parts work only with the loader that they were built with, which is the other machine's.
bool is_part_of_glibc(const std::string& name) {
  constexpr std::array parts{"ld-", "libc.", "libm.", "libmvec.", "libdl.", "libpthread.", "librt.", "libresolv."};
  return std::ranges::any_of(parts, [&](const char* start) { return name.starts_with(start); });
}

/// dpkg keeps a list of each package's files, named PACKAGE.list or PACKAGE:ARCHITECTURE.list.
void find_licences(std::map<std::string, SharedLibrary>& by_name) {
  std::error_code ignored;
  for (const fs::path& list : fs::directory_iterator("/var/lib/dpkg/info", ignored)) {
    if (list.extension() != ".list") continue;
    const std::string stem = list.stem();
    const fs::path licence = fs::path("/usr/share/doc") / stem.substr(0, stem.find(':')) / "copyright";
    std::ifstream lines(list);
    for (std::string line; std::getline(lines, line);) {
      const auto found = by_name.find(line.substr(line.rfind('/') + 1));
      if (found == by_name.end() || !fs::equivalent(line, found->second.file, ignored)) continue;
      if (exists(licence, ignored)) found->second.licence = licence;
    }
  }
}

}  // namespace

std::vector<SharedLibrary> libraries_to_ship() {
  using ByName = std::map<std::string, SharedLibrary>;
  const auto note = [](dl_phdr_info* loaded, std::size_t /*size*/, void* found) {
    const fs::path file = loaded->dlpi_name;
    if (file.is_absolute() && !is_part_of_glibc(file.filename()))
      (*static_cast<ByName*>(found))[file.filename()] = {file};
    return 0;
  };
  ByName by_name;
  dl_iterate_phdr(note, &by_name);
  find_licences(by_name);
  std::vector<SharedLibrary> libraries;
  for (const auto& entry : by_name) libraries.push_back(entry.second);
  return libraries;
}

}  // namespace troupe::os
