#include "match/prediction.hpp"

#include <algorithm>

namespace troupe::app {
namespace {

constexpr Tick furthest_that_a_sound_moves = 8;

}  // namespace

Tick Prediction::undo_from(Tick wrong) {
  if (wrong > tick()) return 0;
  const Tick undone = tick() - wrong + 1;
  world_.restore(checkpoints_.at(wrong));
  heard_but_undone_.insert(heard_.lower_bound(wrong), heard_.end());
  heard_.erase(heard_.lower_bound(wrong), heard_.end());
  return undone;
}

void Prediction::play_to(Tick goal, const Seating& seating) {
  const Tick settled = seating.settled();
  while (tick() < goal && !world_.ended()) {
    if (const Tick coming = tick() + 1; coming > settled) {
      const World::Checkpoint& before = checkpoints_[coming] = world_.checkpoint();
      if (const std::string obstacle = before.obstacle(); !obstacle.empty()) throw Error(obstacle, {});
    }
    seating.feed(world_);
    world_.step();
    note_sounds();
  }
  checkpoints_.erase(checkpoints_.begin(), checkpoints_.upper_bound(settled));
  heard_.erase(heard_.begin(), heard_.upper_bound(settled));
  heard_but_undone_.erase(heard_but_undone_.begin(),
                          heard_but_undone_.lower_bound(std::min(settled, goal) - furthest_that_a_sound_moves));
}

void Prediction::note_sounds() {
  const Tick now = tick();
  for (const audio::Effect& effect : world_.output().effects) {
    const std::uint32_t sound = effect.sound;
    const auto beyond = heard_but_undone_.upper_bound(now + furthest_that_a_sound_moves);
    const auto same = std::find_if(heard_but_undone_.lower_bound(now - furthest_that_a_sound_moves), beyond,
                                   [&](const auto& heard) { return heard.second == sound; });
    same != beyond ? void(heard_but_undone_.erase(same)) : sounds_.push_back(effect);
    heard_.emplace(now, sound);
  }
}

}  // namespace troupe::app
