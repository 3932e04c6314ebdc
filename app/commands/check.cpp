// troupe check: every load-time problem, and then the crashes of a short trial run.
#include <algorithm>

#include <fmt/format.h>

#include <troupe/script_tests.hpp>
#include <troupe/tools/census.hpp>
#include <troupe/tools/mods.hpp>

#include "commands/commands.hpp"
#include "console/console.hpp"
#include "playback/media.hpp"
#include "session/crash_log.hpp"
#include "session/project.hpp"

namespace troupe::app {
namespace {

constexpr Tick default_trial_ticks = 1200;

/// Each test file loads the scene again, and so meets the scene's problems again.
void keep_new_problems(std::vector<Problem>& kept, const std::vector<Problem>& found) {
  for (const Problem& problem : found) {
    const auto same = [&](const Problem& old) { return old.where == problem.where && old.message == problem.message; };
    if (std::ranges::none_of(kept, same)) kept.push_back(problem);
  }
}

Scene load_everything(const Project& project, const Library& library) {
  std::vector<Problem> problems;
  std::vector<std::filesystem::path> loads{{}};
  loads.insert(loads.end(), project.test_files().begin(), project.test_files().end());
  Scene scene;
  for (const auto& test_file : loads) {
    try {
      Scene loaded = project.load(test_file);
      if (!test_file.empty()) {
        keep_new_problems(scene.warnings, loaded.warnings);
        continue;
      }
      Files files;
      const auto media = load_media(files, loaded, library.data_folder);
      keep_new_problems(loaded.warnings, unbound_in_seats(loaded, media->bindings));
      scene = std::move(loaded);
    } catch (const Error& error) {
      keep_new_problems(problems, error.problems());
    }
  }
  if (!problems.empty()) throw Error(problems);
  return scene;
}

/// To load is no proof that a kind works, so a clean trial must not seem to vouch for one that it left out.
std::vector<Problem> untried_kinds(const Scene& scene, const tools::Census& census) {
  std::vector<Problem> warnings;
  for (const auto& [kind, where] : census.absent()) {
    if (std::ranges::find(scene.own_kinds, kind) == scene.own_kinds.end()) continue;
    warnings.push_back(
        {where,
         fmt::format("the trial never ran the kind '{}'; to try it, put one in the scene, or write a test", kind)});
  }
  return warnings;
}

/// Whether they pass is for `troupe test` to say.
void count_tested_kinds(const Project& project, const Options& options, tools::Census& census) {
  for (const auto& test_file : project.test_files()) {
    Scene scene = project.load(test_file);
    scene.after_tick.emplace_back([&](const World& world) { census.count(world); });
    run_script_tests(scene, options.seeded_world(), [](const TestResult&) { return !interrupted(); });
  }
}

}  // namespace

int check_command(const Options& options, const Library& library) {
  Files files;
  if (files.is_file(std::filesystem::path(options.subject) / "mod.toml")) tools::read_mod_label(files, options.subject);
  Library on_trial = library;
  on_trial.launch["trial"] = "";
  const Scene scene = load_everything(Project(options.subject, on_trial), library);
  tell_warnings(scene.warnings);
  World world(scene, options.seeded_world());
  if (world.still()) {
    for (const std::string& kind : scene.own_kinds) world.spawn(kind, {.name = kind});
  }
  if (world.still()) throw Error("there is nothing to check: no objects, and no script that declares a kind", {});

  tools::Census census(world);
  CrashLog crashes;
  const auto go_on = [&] {
    return world.totals().ticks < options.ticks.value_or(default_trial_ticks) && !world.still() && !interrupted();
  };
  if (go_on()) {
    world.run([&] {
      crashes.report(world.output().crashes);
      for (const std::string& warning : world.output().warnings) tell("warning: " + warning);
      for (const auto& hook : scene.after_tick) hook(world);
      if (!go_on()) return false;
      if (!world.ended()) census.count(world);
      return true;
    });
  }
  crashes.count_repeats();
  if (!untried_kinds(scene, census).empty()) count_tested_kinds(Project(options.subject, library), options, census);
  tell_warnings(untried_kinds(scene, census));
  const Totals totals = world.totals();
  tell(fmt::format("everything loads; a trial run of {} ticks had {} crash{}", totals.ticks, totals.crashes,
                   totals.crashes == 1 ? "" : "es"));
  if (totals.dead_letters > 0) tell(fmt::format("messages that reached nobody: {}", totals.dead_letters));
  if (totals.skipped > 0) tell(fmt::format("messages that had no handler: {}", totals.skipped));
  return totals.crashes > 0 ? exit_failure : 0;
}

}  // namespace troupe::app
