#include "scene/warnings.hpp"

#include "records/oversights.hpp"
#include "records/schema.hpp"
#include "script/vm/scripts.hpp"

namespace troupe::detail {
namespace {

/// A kind shares its globals with the modules that it requires, but never with another kind.
bool may_be_redefined(const std::string& global, const ScriptFile& caller, const Scripts& scripts) {
  return std::ranges::any_of(scripts.files, [&](const ScriptFile& file) {
    const bool shares_globals = &file == &caller || !file.survey.names_kind || !caller.survey.names_kind;
    return shares_globals && (file.survey.globals_assigned.contains(global) || file.survey.may_assign_any);
  });
}

}  // namespace

Scene with_warnings(Scene scene) {
  const SceneContents& contents = contents_of(scene);
  std::ranges::move(oversights_in(contents.schema->catalog()), std::back_inserter(scene.warnings));
  std::ranges::copy(scene.assets->warnings, std::back_inserter(scene.warnings));
  for (const ScriptFile& file : contents.scripts->files) {
    for (const script::OverfullCall& call : file.overfull_calls) {
      if (may_be_redefined(call.global, file, *contents.scripts)) continue;
      scene.warnings.push_back({{file.path, call.line}, call.complaint});
      contents.scripts->quote(scene.warnings.back());
    }
  }
  return scene;
}

}  // namespace troupe::detail
