#include "input/signals.hpp"

#include <algorithm>

#include <troupe/input.hpp>
#include <troupe/scene.hpp>

namespace troupe::app {
namespace {

// Neither can begin UTF-8, and so no command's name.
constexpr char axis_mark = '\xfe';
constexpr char text_mark = '\xff';

}  // namespace

Command axis_signal(std::string_view name, Int hundredths) {
  return {std::string{axis_mark, char(hundredths)}.append(name)};
}
Command text_signal(std::string_view text) { return {text_mark + std::string(text)}; }

void deliver(World& world, const Address& to, const Command& command, bool signals) {
  const std::string& name = command.name;
  if (name.starts_with(text_mark)) {
    if (signals) world.input(to, input::Typed{name.substr(1)});
  } else if (name.starts_with(axis_mark) && name.size() >= 2) {
    if (signals) world.input(to, input::Axis{name.substr(2), std::clamp<int>(std::int8_t(name[1]), -100, 100) / 100.0});
  } else {
    world.input(to, command);
  }
}

bool takes_signals(const Scene& scene) { return scene.sources.revisions.contains("input"); }

}  // namespace troupe::app
