#include <troupe/script_tests.hpp>

#include <fmt/format.h>

#include "script/vm/scripts.hpp"
#include "tick/state.hpp"

namespace troupe {
namespace {

/// Why the test cannot go on, or "".
std::string obstacle(World& world, Ref runner, const detail::ScriptTest& test) {
  if (world.ended()) return "the world quit before the test had finished";
  if (!world.snapshot().alive(runner)) return "the test's own object was killed";
  if (world.snapshot().tick() < test.timeout) return "";
  return fmt::format("timeout: the test had not finished after {} ticks", test.timeout);
}

TestResult run_test(Scene scene, const WorldOptions& options, const detail::ScriptTest& test) {
  if (!test.with_scene) detail::contents_of(scene).objects = std::make_shared<detail::SceneObjects>();
  World world(scene, options);
  std::optional<detail::TestBench>& bench = detail::state_of(world).store.test_bench;
  bench.emplace();
  const Ref runner = world.spawn(test.kind, {.name = world.snapshot().get("test") ? "" : "test"});
  TestResult result{test.name};
  // The tick after the test's last is played too, or an object that it had just spawned or sent to could not fail it.
  bool last_tick = false;
  world.run([&] {
    result.printed += world.output().printed;
    if (const std::string& difference = world.sync_report().difference; !difference.empty()) {
      result.failure = to_string(Problem{test.where, difference});
    } else if (const auto& crashes = world.output().crashes; !crashes.empty()) {
      const Crash& crash = crashes.front();
      result.failure = crash.kind == test.kind ? to_string(crash.problem) : to_string(crash);
    } else if (const std::string why = obstacle(world, runner, test); !bench->passed && !why.empty()) {
      result.failure = to_string(Problem{test.where, why});
    }
    for (const auto& hook : scene.after_tick) hook(world);
    for (const auto& [to, command] : bench->keys) world.input(to, command);
    return result.failure.empty() && !std::exchange(last_tick, bench->passed);
  });
  return result;
}

}  // namespace

void run_script_tests(const Scene& scene, const WorldOptions& options,
                      const std::function<bool(const TestResult&)>& report) {
  for (const detail::ScriptTest& test : detail::contents_of(scene).scripts->tests) {
    if (!report(run_test(scene, options, test))) return;
  }
}

}  // namespace troupe
