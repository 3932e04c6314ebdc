// A scene of scripts in a temporary folder, with the puppets of the runtime's tests as its package.
#pragma once

#include <troupe/scene.hpp>

#include "runtime/puppet.hpp"
#include "support/scratch.hpp"

namespace troupe::testing {

struct ScriptStage {
  /// As many editors do it: a new file is renamed over the old.
  void save(const std::string& name, const std::string& text) const {
    rename(scratch.write(".saving", text), scratch.path() / name);
  }
  Scene load() { return load_scene(files, scratch.path() / "scene.toml", library); }

  Scratch scratch;
  Files files;
  Library library;
};

}  // namespace troupe::testing
