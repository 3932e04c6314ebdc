// checkpoints_bench: what it costs to go back, in ticks of the same world. It prints a line of JSON.
#include <algorithm>
#include <chrono>

#include <fmt/format.h>

#include "packages.hpp"
#include "session/session.hpp"
#include "stress/workload.hpp"

namespace {

using namespace troupe;
using tools::Json;

constexpr WorldOptions as_in_a_window{.threads = 2, .drawing = true};
constexpr Tick ten_minutes = Tick{600} * ticks_per_second;

double milliseconds_of(const std::function<void()>& work) {
  const auto began = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - began).count();
}

double percentile(std::vector<double> times, std::size_t percent) {
  std::ranges::sort(times);
  return times[(times.size() - 1) * percent / 100];
}

void play(World& world, Tick ticks) {
  world.run([&] { return --ticks > 0; });
}

/// Ticks are timed apart from the checkpoints, which leave the caches cold. A rollback is as in an online match: a
/// restore, and eight ticks with a checkpoint after each.
Json time_going_back(World world, int rounds) {
  constexpr Tick stride = 8;
  play(world, 200);
  const World::Checkpoint start = world.checkpoint();
  const double tick = milliseconds_of([&] { play(world, rounds * stride); }) / double(rounds * stride);
  world.restore(start);
  std::vector<double> saves;
  std::vector<double> restores;
  std::vector<double> rollbacks;
  World::Checkpoint kept = start;
  for (int round = 0; round < rounds; ++round) {
    saves.push_back(milliseconds_of([&] { kept = world.checkpoint(); }));
    play(world, stride);
    restores.push_back(milliseconds_of([&] { world.restore(kept); }));
    play(world, stride);
    rollbacks.push_back(milliseconds_of([&] {
      world.restore(kept);
      for (Tick again = 0; again < stride; ++again) {
        world.step();
        kept = world.checkpoint();
      }
    }));
  }
  return Json::object({{"tick", tick},
                       {"save", percentile(saves, 50)},
                       {"restore", percentile(restores, 50)},
                       {"rollback", percentile(rollbacks, 50)}});
}

Json time_workload(const char* name, bool scripted, Library library) {
  const auto workload = stress::workloads.at(name).make({.objects = 10'000, .scripted = scripted});
  library.crowd = 10'000;
  library.packages["workload"] = [&](Setup& setup) { workload->set_up(setup); };
  Files files;
  const Node scene = parse_document("packages = ['workload']\nscripts = []\nassets = []", name);
  World world(load_scene(files, scene, library), {.threads = 2});
  workload->populate(world);
  return time_going_back(std::move(world), 25);
}

Json time_seeking(const Scene& scene, const Library& library) {
  app::Options options{.world = as_in_a_window, .ticks = ten_minutes, .record = "fight.rec"};
  app::Session fight(scene, options);
  fight.run();
  fight.finish();

  Replay replay(Files().bytes(options.record), options.record, library);
  options.record.clear();
  options.keep_history = true;
  app::Session session(replay, options);
  session.run();
  Random random(1);
  std::vector<double> seeks(500);
  for (double& seek : seeks) {
    const Tick goal = random.between(1, replay.length());
    seek = milliseconds_of([&] {
      session.go_towards(goal);
      while (session.tick() < goal) session.step();
    });
  }
  return Json::object({{"ticks", replay.length()},
                       {"p99", percentile(seeks, 99)},
                       {"longest", percentile(seeks, 100)},
                       {"history_bytes", session.history_bytes()}});
}

}  // namespace

int main() {
  const Library library{shipped_packages(), TROUPE_SOURCE, {{"autoplay", ""}}};
  Files files;
  const Scene versus = load_scene(files, find_scene("versus", library), library);
  const Json figures = Json::object({{"versus", time_going_back(World(versus, as_in_a_window), 100)},
                                     {"skirmish", time_workload("skirmish", false, library)},
                                     {"skirmish in Lua", time_workload("skirmish", true, library)},
                                     {"patrol in Lua", time_workload("patrol", true, library)},
                                     {"seeking", time_seeking(versus, library)}});
  fmt::print("{}\n", figures.text());
}
