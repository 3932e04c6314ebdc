#include "exporting/engines.hpp"

#include <fstream>

#include "exporting/windows_program.hpp"
#include "fonts/glyph_cache.hpp"
#include "os/files.hpp"
#include "os/process.hpp"

namespace troupe::app {
namespace {

namespace fs = std::filesystem;

constexpr const char* launcher = R"sh(#!/bin/sh
# The system's own libraries come first, because its graphics and sound drivers need those. lib/ has any that it lacks.
here=$(dirname "$(readlink -f "$0")")
export LD_LIBRARY_PATH="${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}/usr/lib/$(uname -m)-linux-gnu:/usr/lib64:/usr/lib:"'$ORIGIN/../lib'
exec "$here"/bin/* "$@"
)sh";

void add_folder(tools::Parcel& parcel, Files& files, const fs::path& folder, const std::string& place) {
  for (const fs::path& file : files.list(folder, true))
    parcel[place + file.lexically_relative(folder).generic_string()] = {files.bytes(file)};
}

}  // namespace

std::string bytes_of(const fs::path& file) {
  std::error_code failure;
  const std::uintmax_t size = file_size(file, failure);
  std::string bytes(failure ? 0 : size, '\0');
  if (failure || !std::ifstream(file, std::ios::binary).read(bytes.data(), std::ssize(bytes)))
    throw Error("cannot read this file", {file.generic_string()});
  return bytes;
}

tools::Parcel linux_engine(const std::string& name, const fs::path& data_folder) {
  tools::Parcel parcel{{name, {launcher, true}}, {"bin/" + name, {bytes_of(os::program_file()), true}}};
  Files files;
  for (const std::string part : {"config/", "assets/", "licenses/"}) {
    if (files.is_folder(data_folder / part)) add_folder(parcel, files, data_folder / part, "share/troupe/" + part);
  }
  // A checkout has these too.
  std::erase_if(parcel, [](const auto& entry) {
    return entry.first.starts_with("share/troupe/assets/source/") ||
           entry.first.starts_with("share/troupe/config/package/");
  });
  if (const fs::path font = find_fallback_font(data_folder); files.is_file(font))
    parcel[std::string("share/troupe/") + shipped_fallback_font] = {files.bytes(font)};
  for (const auto& [file, licence] : os::libraries_to_ship()) {
    parcel["lib/" + file.filename().generic_string()] = {bytes_of(file)};
    if (licence.empty()) continue;
    parcel["share/troupe/licenses/" + licence.parent_path().filename().generic_string() + ".txt"] = {
        files.bytes(licence)};
  }
  return parcel;
}

tools::Parcel windows_engine(const std::string& name, const Image& icon, const fs::path& package) {
  Files files;
  const fs::path program = package / "troupe.exe";
  if (!files.is_file(program) || !files.is_folder(package / "share/troupe/config")) {
    throw Error(exists(package)
                    ? "this is not Troupe for Windows; give the zip that `./dev windows` makes, or its folder"
                    : "there is no such zip or folder",
                {package.generic_string()});
  }
  tools::Parcel parcel{
      {name + ".exe", {as_game_program(files.bytes(program), icon, {program.generic_string()}), true}}};
  for (const fs::path& file : files.list(package, false)) {
    if (file.extension() == ".dll") parcel[file.filename().generic_string()] = {files.bytes(file)};
  }
  add_folder(parcel, files, package / "share/troupe", "share/troupe/");
  return parcel;
}

}  // namespace troupe::app
