#include "session/project.hpp"

#include <troupe/script_tests.hpp>

namespace troupe::app {

Project::Project(const std::string& path, const Library& library) : library_(library) {
  const std::filesystem::path given = path.empty() ? "." : path;
  Files files;
  if (files.is_folder(given)) {
    scene_file_ = given / "scene.toml";
  } else {
    scene_file_ = given.extension() == ".lua" ? given.parent_path() / "scene.toml" : find_scene(path, library);
    files.bytes(given.extension() == ".lua" ? given : scene_file_);
  }
  if (is_test_file(given)) {
    test_files_.push_back(given);
    return;
  }
  if (given.extension() == ".lua") named_scripts_.push_back(given);
  for (const auto& file : files.list(scene_file_.parent_path(), false)) {
    if (is_test_file(file)) test_files_.push_back(file.lexically_normal());
  }
}

Scene Project::load(const std::filesystem::path& test_file) const {
  Files files;
  const Node document = files.is_file(scene_file_)
                            ? read_document(files, scene_file_)
                            : parse_document("", scene_file_.lexically_normal().generic_string());
  std::vector<std::filesystem::path> scripts = named_scripts_;
  if (!test_file.empty()) scripts.push_back(test_file);
  return load_scene(files, document, library_, scripts);
}

}  // namespace troupe::app
