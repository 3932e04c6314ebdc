// battle_bench SECONDS: the bot plays the campaign at 60 Hz as in a window, with a CAF actor for each object and draws
// kept, but nothing shown. It prints the processor time of all threads, sleeping and waking included, in a line of
// JSON.
#include <chrono>
#include <ctime>
#include <thread>

#include <fmt/format.h>

#include <troupe/world.hpp>

#include "packages.hpp"

int main(int argc, char** argv) {
  using namespace troupe;
  using Clock = std::chrono::steady_clock;
  const Int seconds = argc > 1 ? std::stoi(argv[1]) : 20;
  const Library library{shipped_packages(), TROUPE_SOURCE, {{"autoplay", ""}}};
  Files files;
  World world(load_scene(files, find_scene("campaign", library), library), {.threads = 2, .drawing = true});
  world.run([&] { return !world.snapshot().get("player") || world.snapshot().paused(world.snapshot().get("player")); });

  const std::clock_t work_began = std::clock();
  const Clock::time_point began = Clock::now();
  for (Tick tick = 1; tick <= seconds * ticks_per_second; ++tick) {
    world.step();
    std::this_thread::sleep_until(began + Clock::duration(std::chrono::seconds(tick)) / ticks_per_second);
  }
  const double worked = double(std::clock() - work_began) / CLOCKS_PER_SEC;
  fmt::print("{{\"percent_of_a_core\":{:.2f}}}\n", 100 * worked / double(seconds));
}
