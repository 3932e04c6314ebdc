// troupe test: runs the tests of *_test.lua files, with no window.
#include <set>

#include <fmt/format.h>

#include <troupe/script_tests.hpp>

#include "commands/commands.hpp"
#include "console/console.hpp"
#include "session/project.hpp"

namespace troupe::app {

int test_command(const Options& options, const Library& library) {
  const Project project(options.subject, library);
  int passed = 0;
  int failed = 0;
  std::set<std::string> told;  // Each file loads the scene again.
  for (const auto& file : project.test_files()) {
    Scene scene = project.load(file);
    scene.after_tick.emplace_back([](World& world) {
      for (const std::string& warning : world.output().warnings) tell("warning: " + warning);
    });
    for (const Problem& warning : scene.warnings) {
      if (told.insert(to_string(warning)).second) tell_warnings({warning});
    }
    run_script_tests(scene, options.seeded_world(), [&](const TestResult& result) {
      const bool good = result.failure.empty();
      ++(good ? passed : failed);
      show(result.printed +
           printable(fmt::format("{} {}: {}\n", good ? "ok  " : "FAIL", file.generic_string(), result.name)));
      if (!good) tell(result.failure);
      return !interrupted();
    });
    if (interrupted()) return exit_failure;
  }
  if (passed + failed == 0) {
    throw Error("found no tests: they are calls of test(name, fn), in files whose names end in _test.lua", {});
  }
  show(fmt::format("{} passed, {} failed\n", passed, failed));
  return failed > 0 ? exit_failure : 0;
}

}  // namespace troupe::app
