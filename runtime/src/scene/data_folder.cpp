#include "scene/data_folder.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "os/files.hpp"

namespace troupe {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> places_for_data(const Library& library) {
  if (!library.data_folder.empty()) return {library.data_folder};
  const fs::path beside = detail::program_folder();
  std::vector<fs::path> places{beside / "share/troupe", beside.parent_path() / "share/troupe"};
  if (!library.built_with.empty()) places.push_back(library.built_with);
  return places;
}

std::optional<fs::path> look_for_data(const Library& library) {
  for (const fs::path& place : places_for_data(library)) {
    if (std::error_code ignored; exists(place / "config", ignored)) return place;
  }
  return std::nullopt;
}

Problem missing_data(const Library& library) {
  std::vector<std::string> places;
  for (const fs::path& place : places_for_data(library)) places.push_back(place.generic_string());
  const std::string remedy =
      library.data_folder.empty()
          ? fmt::format("install it again, or copy them to {}, as troupe_bundle() does in CMake", places.front())
          : "set Library::data_folder to the folder that holds them, or leave it empty to have them found";
  return {{}, fmt::format("Troupe's config/ and assets/ are not in {}; {}", fmt::join(places, " or "), remedy)};
}

bool may_miss_data(const Problem& problem) {
  const std::string words = problem.where.file + ' ' + problem.message;
  return std::ranges::any_of(std::array{"config/", "assets/", "unknown module"},
                             [&](const char* sign) { return words.find(sign) != std::string::npos; });
}

}  // namespace

fs::path detail::program_folder() { return os::program_file().parent_path(); }

fs::path Library::find_data() const {
  if (const auto found = look_for_data(*this)) return *found;
  throw Error({missing_data(*this)});
}

Library detail::with_data(Library library) {
  library.data_folder = look_for_data(library).value_or(library.data_folder);
  return library;
}

Error detail::with_hint_of_data(const Error& error, const Library& library) {
  std::vector<Problem> problems = error.problems();
  if (!look_for_data(library) && std::ranges::any_of(problems, may_miss_data))
    problems.push_back(missing_data(library));
  return Error(std::move(problems));
}

}  // namespace troupe
