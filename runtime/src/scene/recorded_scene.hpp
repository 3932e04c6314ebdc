// Loading a scene as a recording had it, which is not always as it would load today. One thread.
#pragma once

#include <troupe/scene.hpp>

#include "records/revisions.hpp"

namespace troupe::detail {

struct RecordedTerms {
  Model model;
  std::map<std::string, Int> revisions;  ///< Of the rules of each package.
  Limits limits;                         ///< In place of the scene's own, and of today's defaults.
  std::vector<Library::Mod> mods;
  Datum::Table saved;
};

Scene load_recorded_scene(Files& files, const std::filesystem::path& file, const Library& library,
                          const RecordedTerms& terms);

}  // namespace troupe::detail
