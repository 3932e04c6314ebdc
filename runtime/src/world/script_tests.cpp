#include <troupe/script_tests.hpp>

#include <fmt/core.h>

#include "script/vm/scripts.hpp"
#include "store/blueprint.hpp"

namespace troupe {
namespace {

/// Gives the test the mail that is about to arrive, and the world the keys that the test has pressed.
void exchange(World& world, detail::TestBench& bench) {
  const Snapshot snapshot = world.snapshot();
  for (auto& [from, to, message] : world.mail()) {
    bench.mail.push_back({snapshot.tick() + 1, from, to, snapshot.name(from), snapshot.name(to), std::move(message)});
  }
  for (const auto& [to, command] : std::exchange(bench.input, {})) world.input(to, command);
}

/// Why the test cannot go on, or "".
std::string obstacle(World& world, Ref runner, const detail::ScriptTest& test) {
  if (world.ended()) return "the world quit before the test had finished";
  if (!world.snapshot().alive(runner)) return "the test's own object was killed";
  if (world.snapshot().tick() < test.timeout) return "";
  return fmt::format("timeout: the test had not finished after {} ticks", test.timeout);
}

TestResult run_test(Scene scene, const WorldOptions& options, const detail::ScriptTest& test) {
  detail::TestBench& bench = *detail::contents_of(scene).scripts->bench;
  bench = {};
  if (!test.with_scene) detail::contents_of(scene).objects = std::make_shared<detail::SceneObjects>();
  World world(scene, options);
  const Ref runner = world.spawn(test.kind, {.name = world.snapshot().get("test") ? "" : "test"});
  TestResult result{test.name};
  // The tick after the test's last is played too, or an object that it had just spawned or sent to could not fail it.
  bool last_tick = false;
  world.run([&] {
    result.printed += world.output().printed;
    if (const auto& crashes = world.output().crashes; !crashes.empty()) {
      const Crash& crash = crashes.front();
      result.failure = crash.kind == test.kind ? to_string(crash.problem) : to_string(crash);
    } else if (const std::string why = obstacle(world, runner, test); !bench.passed && !why.empty()) {
      result.failure = to_string(Problem{test.where, why});
    }
    for (const auto& hook : scene.after_tick) hook(world);
    exchange(world, bench);
    return result.failure.empty() && !std::exchange(last_tick, bench.passed);
  });
  bench = {};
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
