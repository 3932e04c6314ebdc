// `troupe` with two more packages for the window's tests to listen to: "echo", whose objects print their commands, and
// "hooks", which prints from a host program's hooks.
#include <unistd.h>

#include <iostream>

#include <troupe/app.hpp>
#include <troupe/troupe.hpp>
#include <troupe/world.hpp>

namespace {

using namespace troupe;

void hang() {
  std::cout << "hanging\n" << std::flush;
  for (;;) ::pause();
}

struct Echo {
  static void start(Self me) { me.print("ready"); }
  static void on(Self me, const Command& command) {
    if (command.name == "trip") throw Error("tripped");
    if (command.name == "hang") hang();
    if (command.name == "ring" && command.pressed) me.sound("bell");
    me.print(command.name + (command.pressed ? " down" : " up"));
  }
};

void add_hooks(Setup& setup) {
  setup.after_tick = [](const World& world) {
    if (world.totals().ticks == 3) std::cout << "after tick 3\n" << std::flush;
  };
  setup.after_frame = [told = false](const RenderList& shown) mutable {
    if (!shown.figures.empty() && !std::exchange(told, true)) std::cout << "after a frame with figures\n" << std::flush;
  };
}

}  // namespace

int main(int argc, char** argv) {
  const auto add_echo = [](Setup& setup) { setup.catalog.kind<Echo>("echo").handles<Command>(); };
  return run_command_line(argc, argv, {.packages = {{"echo", add_echo}, {"hooks", add_hooks}}});
}
