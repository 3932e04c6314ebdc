// Keeps what scripts put in the module `store` on disk. Use it between ticks, on the thread that has the World.
#pragma once

#include <filesystem>

#include <troupe/scene.hpp>
#include <troupe/world.hpp>

namespace troupe {

///     StoreFile file("scores.json");
///     file.load_into(scene);
///     World world(scene);
///     world.run(go_on);
///     file.save(world);
class StoreFile {
 public:
  explicit StoreFile(std::filesystem::path file) : file_(std::move(file)) {}

  /// Worlds of the scene then start with what the file holds, or with nothing if it is missing. Throws Error if it
  /// cannot be read.
  void load_into(Scene& scene) const;
  bool is_from_later_release() const;

  /// Does nothing, and returns false, unless the world has set something since the last time. Throws Error, and leaves
  /// the file as it was, if it cannot be written.
  bool save(const World& world);

 private:
  std::filesystem::path file_;
  Int edition_ = 0;
};

}  // namespace troupe
