// What `check` and `test` make of a path: the scene beside it, and its test files.
#pragma once

#include <filesystem>
#include <vector>

#include <troupe/scene.hpp>

namespace troupe::app {

class Project {
 public:
  /// The path is a script, a test file, a scene, a folder, or a shipped scene's name. Throws Error if it is none.
  Project(const std::string& path, const Library& library);

  const std::vector<std::filesystem::path>& test_files() const { return test_files_; }
  /// With no scene.toml, the scene is the scripts of the folder and nothing else. Throws Error with every problem.
  Scene load(const std::filesystem::path& test_file = {}) const;

 private:
  const Library& library_;
  std::filesystem::path scene_file_;
  std::vector<std::filesystem::path> named_scripts_;
  std::vector<std::filesystem::path> test_files_;
};

}  // namespace troupe::app
