#include "history/take.hpp"

#include <algorithm>
#include <span>

#include <troupe/builtins.hpp>

namespace troupe::app {

void Take::add_tick(const World& world) {
  const Snapshot now = world.snapshot();
  length_ = now.tick() + 1;
  for (Mail& input : world.waiting_input()) {
    if (now.alive(input.to))
      inputs_.push_back({length_, now.name(input.to), scene_in(length_), std::move(input.message)});
  }
}

void Take::feed(World& world) const {
  const Tick now = world.snapshot().tick();
  const auto after = [&](Tick tick) { return std::ranges::upper_bound(inputs_, tick, {}, &Input::tick); };
  for (const Input& input : std::span(after(now), after(now + 1))) {
    try {
      world.input(input.to, input.message);
    } catch (const Error&) {
      // The code has changed, and no longer has that type of message.
    }
  }
}

void Take::release_keys(World& world) const {
  std::map<std::pair<std::string, std::string>, bool> is_down;
  for (const Input& input : inputs_) {
    if (const auto* command = input.message.as<Command>()) is_down[{input.to, command->name}] = command->pressed;
  }
  for (const auto& [key, down] : is_down) {
    if (down) world.input(key.first, Command{key.second, false});
  }
}

void Take::cut_after(Tick tick) {
  length_ = std::min(length_, tick);
  inputs_.erase(std::ranges::upper_bound(inputs_, tick, {}, &Input::tick), inputs_.end());
}

const std::shared_ptr<const Scene>& Take::scene_in(Tick tick) const {
  return std::prev(scenes_.upper_bound(tick))->second;
}

void Take::set_scene(Tick tick, const std::shared_ptr<const Scene>& scene) {
  scenes_.erase(scenes_.lower_bound(tick), scenes_.end());
  if (scene_in(tick) != scene) scenes_[tick] = scene;
}

}  // namespace troupe::app
